//! Where a product goes.

use std::marker::PhantomData;

/// The product, shared between tasks that each write their own columns.
pub(super) struct Output<'a> {
    start: *mut f32,
    rows: usize,
    columns: usize,
    borrow: PhantomData<&'a mut [f32]>,
}

// SAFETY: the only access is `cells`, whose callers keep to their own columns.
unsafe impl Sync for Output<'_> {}

impl<'a> Output<'a> {
    pub fn new(values: &'a mut [f32], columns: usize) -> Self {
        let rows = values.len() / columns;
        Self {
            start: values.as_mut_ptr(),
            rows,
            columns,
            borrow: PhantomData,
        }
    }

    /// Up to `count` cells of a row, less those that are padding.
    ///
    /// # Safety
    /// Nothing else may hold these cells.
    #[inline(always)]
    pub unsafe fn cells(&self, row: usize, first: usize, count: usize) -> &'a mut [f32] {
        assert!(row < self.rows);
        let (first, end) = (first.min(self.columns), (first + count).min(self.columns));
        // SAFETY: the range lies within one row of the borrowed slice.
        unsafe {
            std::slice::from_raw_parts_mut(self.start.add(row * self.columns + first), end - first)
        }
    }
}
