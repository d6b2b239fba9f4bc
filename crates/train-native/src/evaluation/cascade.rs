//! BLEU against time, as q̂ hands more and more sentences to a second model.

use anyhow::Result;
use fastrand::Rng;
use qhat_core::Model;
use qhat_core::metrics::Bleu;
use qhat_core::pipeline::{Options, Translation};

use super::observe::run;
use super::{Search, Table};
use crate::corpus::Pair;

const BANDS: usize = 10;
const RANDOM_DRAWS: usize = 200;

/// Sentences of like q̂, as the first model and the second translate them.
struct Band {
    highest_q_hat: f32,
    bleu: Vec<[Bleu; 2]>,
    seconds: [f64; 2],
}

/// Each model translates each sentence once, in bands that are timed apart.
pub fn cascade(pairs: &[Pair], first: &Model, second: &Model) -> Result<Table> {
    let options = Search::GREEDY.options();
    let assess_only = Options {
        assess_only: true,
        ..options.clone()
    };
    let (assessed, assessing) = run(pairs, first, "assessing", &assess_only)?;
    // A sentence with nothing to translate needs no second model.
    let q_hat = |result: &Translation| {
        result
            .sentences
            .first()
            .and_then(|it| it.q_hat)
            .unwrap_or(1.0)
    };
    let mut ranked: Vec<_> = assessed.iter().map(q_hat).zip(pairs).collect();
    ranked.sort_by(|left, right| left.0.total_cmp(&right.0));

    let band = |ranked: &[(f32, &Pair)]| {
        let pairs: Vec<Pair> = ranked.iter().map(|&(_, pair)| pair.clone()).collect();
        let (kept, first_seconds) = run(&pairs, first, "translating", &options)?;
        let (sent, second_seconds) = run(&pairs, second, "falling back", &options)?;
        let bleu = |(at, pair): (usize, &Pair)| {
            [&kept[at], &sent[at]].map(|result| Bleu::of(&result.text, &[&pair.reference]))
        };
        Ok(Band {
            highest_q_hat: ranked[ranked.len() - 1].0,
            bleu: pairs.iter().enumerate().map(bleu).collect(),
            seconds: [first_seconds, second_seconds],
        })
    };
    let bands = ranked.chunks(pairs.len().div_ceil(BANDS)).map(band);
    Ok(curve(&bands.collect::<Result<Vec<_>>>()?, assessing))
}

fn curve(bands: &[Band], assessing: f64) -> Table {
    let sentences: Vec<_> = bands.iter().flat_map(|band| band.bleu.clone()).collect();
    let seconds =
        |bands: &[Band], model: usize| bands.iter().map(|it| it.seconds[model]).sum::<f64>();
    let [fast, slow] = [0, 1].map(|model| seconds(bands, model));

    let row = |count: usize| {
        let (sent, kept) = bands.split_at(count);
        let sent_count: usize = sent.iter().map(|band| band.bleu.len()).sum();
        let share = sent_count as f64 / sentences.len() as f64;
        // A sentence that is handed on has been encoded for nothing.
        let time = seconds(kept, 0) + seconds(sent, 1) + share * assessing;
        let affordable = ((time - fast) / (slow - fast)).clamp(0.0, 1.0);
        vec![
            format!("{:.0}%", 100.0 * share),
            sent.last()
                .map_or("-".into(), |band| format!("{:.3}", band.highest_q_hat)),
            format!("{time:.1}"),
            format!("{:.2}", bleu(&sentences, sent_count)),
            format!("{:.2}", random_bleu(sentences.clone(), share)),
            format!("{:.2}", random_bleu(sentences.clone(), affordable)),
        ]
    };
    let heading = [
        "handed on",
        "threshold",
        "seconds",
        "BLEU",
        "random, as many",
        "random, as long",
    ];
    Table::with_heading(&heading, (0..=bands.len()).map(row))
}

/// With the first `sent` sentences by the second model.
fn bleu(sentences: &[[Bleu; 2]], sent: usize) -> f64 {
    let chosen = sentences.iter().enumerate();
    chosen
        .map(|(at, both)| both[usize::from(at < sent)])
        .sum::<Bleu>()
        .score()
}

fn random_bleu(mut sentences: Vec<[Bleu; 2]>, share: f64) -> f64 {
    let (mut rng, sent) = (Rng::with_seed(1), (share * sentences.len() as f64).round());
    let draws = (0..RANDOM_DRAWS).map(|_| {
        rng.shuffle(&mut sentences);
        bleu(&sentences, sent as usize)
    });
    draws.sum::<f64>() / RANDOM_DRAWS as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn handing_on_the_sentence_that_gains_beats_chance() {
        let [wrong, right] = ["v w x y z", "a b c d e"].map(|it| Bleu::of(it, &["a b c d e"]));
        let band = |highest_q_hat, first, seconds| Band {
            highest_q_hat,
            bleu: vec![[first, right]],
            seconds,
        };
        let Table(rows) = curve(
            &[band(0.2, wrong, [1.0, 6.0]), band(0.9, right, [1.0, 2.0])],
            1.0,
        );
        assert_eq!(rows[1], ["0%", "-", "2.0", "50.00", "50.00", "50.00"]);
        assert_eq!(rows[2][..4], ["50%", "0.200", "7.5", "100.00"]);
        assert!((70.0..80.0).contains(&rows[2][4].parse::<f64>().unwrap()));
        assert_eq!(rows[2][5], "100.00");
    }
}
