//! Working memory that a run keeps for its systems, outside the state.

use std::any::{Any, TypeId};

/// Holds one value of a game's own type, so that what its systems derive from the state, such as a
/// spatial index, needs no new memory on each tick.
///
/// The value is never copied, saved or restored. At the start of a tick it may describe any other
/// state, so a system has to fill it before reading it. The exception is the lazy part of a
/// [`Batch`](super::Batch), in which each tick follows the one before.
pub struct Scratch {
    /// The value's type, which is quicker to compare than to ask the value for.
    type_id: TypeId,
    value: Box<dyn Any + Send + Sync>,
}

impl Scratch {
    pub(super) fn new() -> Self {
        Self::holding::<()>()
    }

    #[cold]
    fn holding<T: Any + Default + Send + Sync>() -> Self {
        Self {
            type_id: TypeId::of::<T>(),
            value: Box::<T>::default(),
        }
    }

    /// The value, which starts as the default. Asking for another type replaces it.
    #[inline(always)]
    pub fn get<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
        if self.type_id != TypeId::of::<T>() {
            *self = Self::holding::<T>();
        }
        let value = self.value.downcast_mut();
        value.expect("the value has the type that it is filed under")
    }
}
