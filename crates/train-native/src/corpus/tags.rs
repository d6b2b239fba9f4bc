//! Finds the two wanted languages among those that a file offers.

fn normalised(tag: &str) -> String {
    tag.trim().to_lowercase().replace('_', "-")
}

/// 2 for the same tag, 1 for the same language, as with `en-US` and `en`, and otherwise 0.
pub fn fit(tag: &str, wanted: &str) -> u8 {
    let (tag, wanted) = (normalised(tag), normalised(wanted));
    u8::from(tag == wanted) + u8::from(tag.split('-').next() == wanted.split('-').next())
}

/// For each of two sides, the first of `count` candidates that fits it best and is not the other's.
pub fn best_two(count: usize, fit: impl Fn(usize, usize) -> u8) -> [Option<usize>; 2] {
    let best = |side, taken| {
        let candidates = (0..count).rev().filter(|&at| Some(at) != taken);
        let fits = candidates.map(|at| (at, fit(at, side)));
        let best = fits.filter(|&(_, fit)| fit > 0).max_by_key(|&(_, fit)| fit);
        best.map(|(at, _)| at)
    };
    let source = best(0, None);
    [source, best(1, source)]
}
