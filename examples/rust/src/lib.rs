//! Makes doctests of the Rust blocks of the manual. The programs of this package are in `examples`.

macro_rules! pages {
    ($($name:ident = $path:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../../", $path))]
            mod $name {}
        )*
    };
}

pages! {
    readme = "README.md",
    builder = "docs/builder.md",
    extending = "docs/extending.md",
    passes = "docs/passes.md",
    builder_readme = "builder/README.md",
    dialect_readme = "dialect-ttir/README.md",
    stablehlo_readme = "dialect-stablehlo/README.md",
    ttnn_readme = "dialect-ttnn/README.md",
    ir_readme = "ir/README.md",
}
