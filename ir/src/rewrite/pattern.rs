//! One pattern, without the types of its function.

use std::any::type_name;
use std::sync::Arc;

use super::edit::Edit;
use crate::{OpRef, View};

type Matcher = dyn Fn(OpRef<'_>) -> Option<Box<dyn Edit>> + Send + Sync;

#[derive(Clone)]
pub(super) struct Pattern {
    /// The path of the function.
    pub(super) path: &'static str,
    /// The name of the op that it matches; empty for any.
    pub(super) root: &'static str,
    pub(super) matcher: Arc<Matcher>,
}

impl Pattern {
    pub(super) fn new<V: View<'static>, E: Edit, F>(function: F) -> Self
    where
        F: for<'m> Fn(V::At<'m>) -> Option<E> + Send + Sync + 'static,
    {
        let matcher: Arc<Matcher> = Arc::new(move |op| Some(Box::new(function(View::wrap(op))?)));
        Self { path: type_name::<F>(), root: V::NAME, matcher }
    }

    /// The name of the function, or of the one that holds the closure.
    pub(super) fn name(&self) -> &'static str {
        let without_generics = self.path.split('<').next().unwrap_or_default();
        let is_name = |part: &&str| !part.is_empty() && !part.starts_with('{');
        without_generics.rsplit("::").find(is_name).unwrap_or(self.path)
    }
}
