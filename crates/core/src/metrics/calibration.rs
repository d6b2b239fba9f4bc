//! How well an indicator, such as q̂, ranks translations.

use super::Bleu;

/// The share of sentences removed from one point of a curve to the next.
pub const CURVE_STEP: f64 = 0.05;
const CURVE_POINTS: usize = 19;

/// The BLEU of what is left as 0%, 5% … 90% of the sentences are removed, lowest indicator first.
pub fn calibration_curve(indicator: &[f64], sentences: &[Bleu]) -> Vec<f64> {
    let order = ascending(indicator);
    let point = |at: usize| {
        let removed = (order.len() as f64 * at as f64 * CURVE_STEP + 1e-9) as usize;
        order[removed..]
            .iter()
            .map(|&kept| sentences[kept])
            .sum::<Bleu>()
            .score()
    };
    (0..CURVE_POINTS).map(point).collect()
}

/// A curve's mean, less the BLEU of the whole set.
pub fn gain(curve: &[f64]) -> f64 {
    curve.iter().sum::<f64>() / curve.len() as f64 - curve[0]
}

/// Spearman's ρ; 0 if either side is constant.
pub fn spearman(left: &[f64], right: &[f64]) -> f64 {
    let (left, right) = (centred_ranks(left), centred_ranks(right));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(&left, &right)
        / (dot(&left, &left) * dot(&right, &right))
            .sqrt()
            .max(f64::MIN_POSITIVE)
}

fn ascending(values: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    order
}

/// Equal values share the mean of their ranks.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let (mut ranks, mut below) = (vec![0.0; values.len()], 0);
    for equals in ascending(values).chunk_by(|&a, &b| values[a] == values[b]) {
        let rank = below as f64 + (equals.len() as f64 - values.len() as f64) / 2.0;
        equals.iter().for_each(|&at| ranks[at] = rank);
        below += equals.len();
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_share_a_rank() {
        let rho = spearman(&[1.0, 2.0, 2.0, 9.0], &[1.0, 3.0, 2.0, 4.0]);
        assert!((rho - 0.9f64.sqrt()).abs() < 1e-12);
        assert_eq!(spearman(&[1.0, 1.0], &[1.0, 2.0]), 0.0);
    }

    #[test]
    fn removing_the_bad_half_first_lifts_the_curve() {
        let sentences = [
            Bleu::of("a b c d", &["a b c d"]),
            Bleu::of("w x y z", &["a b c d"]),
        ];
        let curve = calibration_curve(&[0.9, 0.1], &sentences);
        assert_eq!(
            curve.iter().map(|bleu| bleu.round()).collect::<Vec<_>>(),
            [&[50.0; 10][..], &[100.0; 9]].concat()
        );
        assert!((gain(&curve) - 50.0 * 9.0 / 19.0).abs() < 1e-9);
    }
}
