//! The text of one type, attribute or location.

use std::io;

use super::PrintOptions;
use super::aliases::Aliases;
use super::output::{Output, Turns};
use super::writer::Writer;
use crate::{Attr, Context, ElementType, Loc, Type};

/// Something that a [`Context`] can spell. Each converts into this.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Printable {
    /// A type.
    Type(Type),
    /// The element type of a tensor.
    Element(ElementType),
    /// An attribute.
    Attr(Attr),
    /// A location, which is spelled with its `loc(...)`.
    Loc(Loc),
}

macro_rules! printable_from {
    ($($variant:ident($source:ty)),*) => {$(
        impl From<$source> for Printable {
            fn from(item: $source) -> Self {
                Self::$variant(item)
            }
        }
    )*};
}
printable_from!(Type(Type), Element(ElementType), Attr(Attr), Loc(Loc));

impl Context {
    /// The whole text of a type, an attribute or a location, without aliases.
    pub fn spell(&self, item: impl Into<Printable>) -> String {
        self.write(item.into(), &PrintOptions::default(), Output::default()).into_string()
    }

    /// The same for a message: large constants are elided, and a very long text is cut short.
    pub fn display(&self, item: impl Into<Printable>) -> String {
        let options = PrintOptions { elide_elements_above: Some(16), ..PrintOptions::default() };
        let mut room = io::Cursor::new([0; 500]);
        let is_whole =
            self.write(item.into(), &options, Output::to(&mut room, Turns::ALONE)).finish().is_ok();
        let text = String::from_utf8_lossy(&room.get_ref()[..room.position() as usize]);
        if is_whole { text.into_owned() } else { format!("{text}...") }
    }

    fn write<'o>(&self, item: Printable, options: &PrintOptions, out: Output<'o>) -> Output<'o> {
        let aliases = Aliases::default();
        let mut writer = Writer::new(self, options, &aliases, out);
        match item {
            Printable::Type(ty) => writer.ty(ty),
            Printable::Element(element) => writer.element(element),
            Printable::Attr(attr) => writer.attr(attr),
            Printable::Loc(loc) => writer.wrapped_loc(loc),
        }
        writer.out
    }
}
