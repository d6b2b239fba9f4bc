//! Spreads work over the thread pool, where there is one and the work is worth it.

/// Below this many multiplications, waking another thread costs more than it saves.
#[cfg(feature = "threads")]
const MIN_SHARED_WORK: usize = 2 << 20;

/// Calls `task` with each index and item. `work` is the multiplications of all items together.
pub(crate) fn for_each<T: Send>(
    items: impl Iterator<Item = T>,
    work: usize,
    task: impl Fn(usize, T) + Sync,
) {
    #[cfg(feature = "threads")]
    if work >= MIN_SHARED_WORK && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        let items: Vec<T> = items.collect();
        let items = items.into_par_iter().enumerate();
        return items.for_each(|(index, item)| task(index, item));
    }
    let _ = work;
    items
        .enumerate()
        .for_each(|(index, item)| task(index, item));
}
