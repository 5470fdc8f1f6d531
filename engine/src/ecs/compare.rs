//! Comparing worlds. Only living entities' components count, as they do in a save.

use super::components::Visitor;
use super::{Component, Components, World};

/// Whether two sets of columns have the same values of one component type in these slots.
pub(super) fn columns_equal<C: Components>(
    type_index: usize,
    left: &C,
    right: &C,
    slots: &[u32],
) -> bool {
    struct Compare<'a, C> {
        left: &'a C,
        right: &'a C,
        slots: &'a [u32],
    }

    impl<C: Components> Visitor<C> for Compare<'_, C> {
        type Output = bool;

        fn visit<T: Component<C>>(self) -> bool {
            let left = &T::column(self.left).values;
            let right = &T::column(self.right).values;
            for &slot in self.slots {
                if left[slot as usize] != right[slot as usize] {
                    return false;
                }
            }
            true
        }
    }

    C::visit(type_index, Compare { left, right, slots })
}

impl<C: Components> PartialEq for World<C> {
    fn eq(&self, other: &Self) -> bool {
        let is_same_column = |index| {
            let owner_bits = self.slots.owner_bits(index);
            if !owner_bits.eq(other.slots.owner_bits(index)) {
                return false;
            }
            let mut owners = Vec::new();
            self.slots.list_owners(index, &mut owners);
            columns_equal(index, &self.components, &other.components, &owners)
        };
        self.capacity() == other.capacity()
            && self.slots.saved().eq(other.slots.saved())
            && self.hierarchy.parents().eq(other.hierarchy.parents())
            && (0..C::NAMES.len()).all(is_same_column)
    }
}
