//! Typed attribute columns: one optional value per op, under a name that any crate can choose.

use std::any::Any;
use std::borrow::Cow;
use std::marker::PhantomData;
use std::sync::{Arc, PoisonError, RwLock};

use super::{OpDef, Registry, RegistryError};

/// The key of a column whose values have type `T`.
///
/// ```
/// use ttir_ir::{Column, OpSchema, Registry};
///
/// static COST: Column<u32> = Column::new("cost");
///
/// let registry = Registry::new();
/// let op = registry.register(OpSchema::open("my.op", "An example."))?;
/// registry.set_attr(&op, &COST, 3)?;
/// let costs = registry.attr_map(&COST).unwrap();
/// registry.override_attr(&op, &COST, 4)?;
/// assert_eq!(costs.get(&op), Some(4));
/// # Ok::<(), ttir_ir::RegistryError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Column<T> {
    name: Cow<'static, str>,
    value: PhantomData<fn() -> T>,
}

impl<T> Column<T> {
    /// The key of the column called `name`.
    pub const fn new(name: &'static str) -> Self {
        Self { name: Cow::Borrowed(name), value: PhantomData }
    }

    /// The key of a column whose name is chosen at run time.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: Cow::Owned(name.into()), value: PhantomData }
    }

    /// The column's name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Copied on write, so that a snapshot is one reference count.
type Values<T> = Arc<Vec<Option<T>>>;

/// A view of a column that sees later sets, overrides and resets.
#[derive(Clone)]
pub struct ColumnView<T>(Arc<RwLock<Values<T>>>);

impl<T: Clone> ColumnView<T> {
    /// The value that `op` has now.
    pub fn get(&self, op: &OpDef) -> Option<T> {
        self.snapshot().get(op).cloned()
    }

    /// The column as it is now.
    pub fn snapshot(&self) -> ColumnSnapshot<T> {
        ColumnSnapshot(self.0.read().unwrap_or_else(PoisonError::into_inner).clone())
    }

    /// The old value leaves through `change`'s result, so that it is dropped outside the lock.
    fn update<R>(&self, op: &OpDef, change: impl FnOnce(&mut Option<T>) -> R) -> R {
        let mut guard = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let values = Arc::make_mut(&mut guard);
        if values.len() <= op.index() {
            values.resize(op.index() + 1, None);
        }
        change(&mut values[op.index()])
    }
}

/// A column frozen at one moment. Reading it takes no lock.
#[derive(Clone)]
pub struct ColumnSnapshot<T>(Values<T>);

impl<T> ColumnSnapshot<T> {
    /// The value that `op` had.
    pub fn get(&self, op: &OpDef) -> Option<&T> {
        self.0.get(op.index())?.as_ref()
    }
}

trait AnyColumn: Any + Send + Sync {
    fn reset(&self, op: &OpDef);
}

impl<T: Clone + Send + Sync + 'static> AnyColumn for ColumnView<T> {
    fn reset(&self, op: &OpDef) {
        self.update(op, Option::take);
    }
}

#[derive(Clone)]
pub(super) struct ErasedColumn(Arc<dyn AnyColumn>);

impl ErasedColumn {
    fn view<T: Clone + 'static>(&self, column: &Column<T>) -> Result<ColumnView<T>, RegistryError> {
        let any: &dyn Any = &*self.0;
        any.downcast_ref().cloned().ok_or_else(|| RegistryError::ColumnType(column.name().to_owned()))
    }
}

impl Registry {
    /// Gives `op` a value in `column`. It is an error if it has one already.
    pub fn set_attr<T>(&self, op: &OpDef, column: &Column<T>, value: T) -> Result<(), RegistryError>
    where
        T: Clone + Send + Sync + 'static,
    {
        let refused = self.create_column(column)?.update(op, |slot| match slot {
            Some(_) => Some(value),
            None => slot.replace(value),
        });
        match refused {
            None => Ok(()),
            Some(_) => {
                Err(RegistryError::AlreadySet { op: op.name.to_string(), column: column.name().into() })
            }
        }
    }

    /// Gives `op` a value in `column`, in place of any that it has.
    pub fn override_attr<T>(&self, op: &OpDef, column: &Column<T>, value: T) -> Result<(), RegistryError>
    where
        T: Clone + Send + Sync + 'static,
    {
        self.create_column(column)?.update(op, |slot| slot.replace(value));
        Ok(())
    }

    /// Removes the value of `op` in the column called `column`, if it has one.
    pub fn reset_attr(&self, op: &OpDef, column: &str) {
        let column = self.read().columns.get(column).cloned();
        if let Some(column) = column {
            column.0.reset(op);
        }
    }

    /// The value of `op` in `column`. It is an error if no op has registered that column.
    pub fn get_attr<T>(&self, op: &OpDef, column: &Column<T>) -> Result<Option<T>, RegistryError>
    where
        T: Clone + 'static,
    {
        Ok(self.existing_column(column)?.get(op))
    }

    /// Whether some op has registered the column called `column`.
    pub fn has_column(&self, column: &str) -> bool {
        self.read().columns.contains_key(column)
    }

    /// The name of every column, sorted.
    pub fn column_names(&self) -> Vec<String> {
        let mut names: Vec<_> = self.read().columns.keys().cloned().collect();
        names.sort_unstable();
        names
    }

    /// A live view of `column`, or `None` if there is no column of that name and type.
    pub fn attr_map<T: Clone + 'static>(&self, column: &Column<T>) -> Option<ColumnView<T>> {
        self.existing_column(column).ok()
    }

    /// The values that `column` holds now, for loops over many ops. An unknown column is empty.
    pub fn snapshot<T: Clone + 'static>(&self, column: &Column<T>) -> ColumnSnapshot<T> {
        self.attr_map(column).map_or_else(|| ColumnSnapshot(Arc::default()), |view| view.snapshot())
    }

    fn existing_column<T: Clone + 'static>(
        &self,
        column: &Column<T>,
    ) -> Result<ColumnView<T>, RegistryError> {
        match self.read().columns.get(column.name()) {
            Some(erased) => erased.view(column),
            None => Err(RegistryError::UnknownColumn(column.name().to_owned())),
        }
    }

    fn create_column<T>(&self, column: &Column<T>) -> Result<ColumnView<T>, RegistryError>
    where
        T: Clone + Send + Sync + 'static,
    {
        let empty = || ErasedColumn(Arc::new(ColumnView::<T>(Arc::default())));
        self.write().columns.entry_ref(column.name()).or_insert_with(empty).view(column)
    }
}
