//! The custom forms, and the parts of them, that a format string cannot describe.

pub(crate) mod attributes;
pub(crate) mod constant;
pub(crate) mod reduce;
pub(crate) mod types;
pub(crate) mod while_loop;
pub(crate) mod window;

use ttir_ir::OpDeclaration;

/// The forms that many ops share, as rules of `ops!`.
pub(crate) trait Forms {
    /// `%a, %b : (types) -> types`
    fn signature_form(self) -> Self;
    /// `%a, %b : type`, or a signature if the types differ.
    fn one_type_form(self) -> Self;
    /// `%a, %b : type, type -> type`
    fn arrow_form(self) -> Self;
    /// `dense<...> : type`
    fn constant_form(self) -> Self;
    /// `text`, which ends in `custom<OneType>(type(operands), type(results))`.
    fn one_type_format(self, text: &'static str) -> Self;
}

impl Forms for OpDeclaration {
    fn signature_form(self) -> Self {
        self.format("operands attr-dict `:` functional-type(operands, results)")
    }

    fn one_type_form(self) -> Self {
        self.one_type_format("operands attr-dict `:` custom<OneType>(type(operands), type(results))")
    }

    fn arrow_form(self) -> Self {
        self.format("operands attr-dict `:` type(operands) `->` type(results)")
    }

    fn constant_form(self) -> Self {
        self.format("attr-dict custom<Value>($value, type(results))")
            .directive("Value", constant::parse, constant::print)
            .format_only_if(constant::has_type_of_value)
    }

    fn one_type_format(self, text: &'static str) -> Self {
        self.format(text).directive("OneType", types::parse_one_type, types::print_one_type)
    }
}
