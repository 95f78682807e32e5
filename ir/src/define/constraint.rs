//! What an op's schema can ask of an attribute.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use crate::{Attr, AttrValue, Context, Spelling};

/// A kind of attribute. [`kinds`](crate::kinds) has the common ones, and a dialect can add its own.
pub trait AttrConstraint: 'static {
    /// How documentation and messages call it, such as `array<i64>`.
    const NAME: &'static str;

    /// The cases, if it is an enum.
    const CASES: &'static [&'static str] = &[];

    /// How it is written where an op's format has `$name`.
    const SPELLING: Spelling = Spelling::Attribute;

    /// What a view's accessor returns.
    type Value<'m>;

    /// What a named builder takes.
    type Arg<'a>: Into<AttrValue>;

    /// The value of `attr`, or `None` if it is not of this kind.
    fn read(context: &Context, attr: Attr) -> Option<Self::Value<'_>>;

    /// The attribute of this kind that `value` stands for, or `None` if there is none.
    fn make(context: &mut Context, value: &AttrValue) -> Option<Attr>;
}

/// An [`AttrConstraint`] as a value.
#[derive(Clone)]
pub struct ConstraintInfo {
    name: Cow<'static, str>,
    cases: &'static [&'static str],
    spelling: Spelling,
    accepts: Arc<Accepts>,
    make: Arc<Make>,
}

type Accepts = dyn Fn(&Context, Attr) -> bool + Send + Sync;
type Make = dyn Fn(&mut Context, &AttrValue) -> Option<Attr> + Send + Sync;

impl ConstraintInfo {
    /// The value that stands for `K`.
    pub fn of<K: AttrConstraint>() -> Self {
        let accepts = |context: &Context, attr| K::read(context, attr).is_some();
        let definition = K::SPELLING.definition().filter(|definition| definition.name() == K::NAME);
        let name = definition.map_or(Cow::Borrowed(K::NAME), |definition| definition.outline().into());
        Self { cases: K::CASES, spelling: K::SPELLING, ..Self::custom(name, accepts, K::make) }
    }

    /// A kind that is only known at run time. `make` is as in [`AttrConstraint::make`].
    pub fn custom(
        name: impl Into<Cow<'static, str>>,
        accepts: impl Fn(&Context, Attr) -> bool + Send + Sync + 'static,
        make: impl Fn(&mut Context, &AttrValue) -> Option<Attr> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            cases: &[],
            spelling: Spelling::Attribute,
            accepts: Arc::new(accepts),
            make: Arc::new(make),
        }
    }

    /// See [`AttrConstraint::NAME`].
    pub fn name(&self) -> &str {
        &self.name
    }

    /// See [`AttrConstraint::CASES`].
    pub fn cases(&self) -> &'static [&'static str] {
        self.cases
    }

    pub(crate) fn spelling(&self) -> Spelling {
        self.spelling
    }

    /// Whether `attr` is of this kind.
    pub fn accepts(&self, context: &Context, attr: Attr) -> bool {
        (self.accepts)(context, attr)
    }

    /// Coerces `value` to this kind.
    pub fn make(&self, context: &mut Context, value: &AttrValue) -> Option<Attr> {
        let attr = match value {
            AttrValue::Attr(attr) => *attr,
            plain => (self.make)(context, plain)?,
        };
        self.accepts(context, attr).then_some(attr)
    }
}

impl fmt::Display for ConstraintInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cases {
            [] => f.write_str(&self.name),
            cases => write!(f, "{} (one of {})", self.name, cases.join(", ")),
        }
    }
}

impl fmt::Debug for ConstraintInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
