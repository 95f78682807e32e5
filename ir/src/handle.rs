//! The 32-bit handles that index arenas and pools.

/// Makes a public `struct Name(u32)` a handle that prints as `prefix` and its number.
///
/// Unlike `entity_impl!`, it adds no public constructor: handles come from a module or a context.
macro_rules! handle {
    ($name:ident, $prefix:literal) => {
        impl $name {
            /// Its number, which is small and dense, for indexing a side table.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        #[doc(hidden)]
        impl cranelift_entity::EntityRef for $name {
            #[inline]
            fn new(index: usize) -> Self {
                debug_assert!(index < u32::MAX as usize);
                Self(index as u32)
            }

            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }

        #[doc(hidden)]
        impl cranelift_entity::packed_option::ReservedValue for $name {
            #[inline]
            fn reserved_value() -> Self {
                Self(u32::MAX)
            }

            #[inline]
            fn is_reserved_value(&self) -> bool {
                self.0 == u32::MAX
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}{}", $prefix, self.0)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}
pub(crate) use handle;
