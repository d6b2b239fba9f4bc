//! A threshold above which the share of bad translations is bounded, with a stated confidence.

/// How many thresholds are tried. Each is tested at this fraction of the allowed risk, so the
/// bound holds for whichever is chosen.
const CANDIDATES: usize = 20;

/// Each candidate, lowest first, with an upper bound on the bad share of the sentences that reach
/// it. All the bounds hold at once with probability `confidence`.
///
/// A candidate lies just above one of the q̂s. That choice looks at no translation, and leaves the
/// sentences above it a random sample of all that would pass.
pub(super) fn candidates(mut sentences: Vec<(f32, bool)>, confidence: f64) -> Vec<(f32, f64)> {
    sentences.sort_by(|left, right| left.0.total_cmp(&right.0));
    let risk = (1.0 - confidence) / CANDIDATES as f64;
    let candidate = |step: usize| {
        let highest_refused = (sentences.len() * step / CANDIDATES).checked_sub(1);
        let threshold = highest_refused.map_or(0.0, |at| sentences[at].0.next_up().min(1.0));
        let passed = &sentences[sentences.partition_point(|&(q_hat, _)| q_hat < threshold)..];
        let bad = passed.iter().filter(|(_, is_bad)| *is_bad).count();
        (threshold, upper_bound(bad, passed.len(), risk))
    };
    (0..CANDIDATES).map(candidate).collect()
}

/// Clopper and Pearson's: the rate at which so few bad ones have the probability `risk`.
fn upper_bound(bad: usize, count: usize, risk: f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..40 {
        let rate = f64::midpoint(low, high);
        *(if at_most(bad, count, rate) > risk {
            &mut low
        } else {
            &mut high
        }) = rate;
    }
    high
}

/// The binomial distribution function.
fn at_most(bad: usize, count: usize, rate: f64) -> f64 {
    let (log_odds, mut log_term) = ((rate / (1.0 - rate)).ln(), count as f64 * (-rate).ln_1p());
    let terms = (0..=bad).map(|seen| {
        let term = log_term.exp();
        log_term += ((count - seen) as f64 / (seen + 1) as f64).ln() + log_odds;
        term
    });
    terms.sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bound_is_the_exact_binomial_one() {
        // scipy.stats.beta.ppf(0.95, bad + 1, count - bad)
        for (bad, count, expected) in [(0, 10, 0.258_866), (5, 100, 0.102_253), (3, 3, 1.0)] {
            assert!((upper_bound(bad, count, 0.05) - expected).abs() < 1e-6);
        }
        assert_eq!(upper_bound(0, 0, 0.05), 1.0);
    }

    #[test]
    fn it_holds_for_whichever_threshold_is_chosen() {
        // A sentence is bad with probability 1 - q̂, so above t the true share is (1 - t) / 2.
        let mut rng = fastrand::Rng::with_seed(1);
        let mut any_fails = || {
            let sentences = (0..200).map(|_| (rng.f32(), rng.f32()));
            let sentences = sentences.map(|(q_hat, draw)| (q_hat, draw > q_hat));
            let mut bounds = candidates(sentences.collect(), 0.8).into_iter();
            bounds.any(|(threshold, bound)| f64::from(1.0 - threshold) / 2.0 > bound)
        };
        let failures = (0..300).filter(|_| any_fails()).count();
        assert!((1..=60).contains(&failures), "{failures} of 300");
    }
}
