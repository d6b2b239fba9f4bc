//! Chooses each source stem's counterparts, and measures how often right translations have one.

use qhat_text::corpus::{Stemmed, is_counterpart, is_relative, is_reversal};

use crate::align::Link;
use crate::side::{Sentence, Side};

const MAX_COUNTERPARTS: usize = 32;
/// Links beyond what one sentence can give, so that no sentence vouches for itself.
const CONFIRMED: f32 = 1.1;

/// The target's stems with their links, commonest first.
pub type Counterparts = Vec<(usize, f32)>;

pub fn choose(links: &[(Link, f32)], [source, target]: &[Side; 2]) -> Vec<Counterparts> {
    let mut totals = [source, target].map(|side| vec![0.0; side.stems.len()]);
    for (link, count) in links {
        totals[0][link[0]] += count;
        totals[1][link[1]] += count;
    }
    let mut chosen = vec![Counterparts::new(); source.stems.len()];
    for &([from, to], count) in links {
        let (share, back) = (count / totals[0][from], count / totals[1][to]);
        let (word, other) = (&source.stems[from], &target.stems[to]);
        let is_plausible = match () {
            // An article goes with every noun, and some translators leave a word as it is.
            _ if !other.is_content => (share >= 0.1 || back >= 0.05) && count >= 3.0,
            _ if word.text == other.text => share >= 0.15 && count >= 0.45,
            _ if count < CONFIRMED => count >= 0.45 && share >= 0.12,
            _ => {
                share >= 0.03
                    || (count >= 2.5 && share >= 0.003 && back >= 0.004)
                    || (share >= 0.003 && back >= 0.05)
                    || back >= 0.3
            }
        };
        if is_plausible {
            chosen[from].push((to, count));
        }
    }
    for counterparts in &mut chosen {
        merge_compounds(counterparts, target);
    }
    chosen
}

/// Gives the links of each stem to a shorter one that it holds.
fn merge_compounds(counterparts: &mut Counterparts, target: &Side) {
    let text = |stem: usize| target.stems[stem].text.as_str();
    counterparts.sort_by_key(|&(stem, _)| text(stem).len());
    let mut merged = Counterparts::new();
    for &(stem, count) in &*counterparts {
        let is_part = |part: usize| is_counterpart([text(stem); 2], text(part), target.language);
        match merged.iter_mut().find(|(part, _)| is_part(*part)) {
            Some((_, links)) => *links += count,
            None => merged.push((stem, count)),
        }
    }
    merged.sort_by(|a, b| b.1.total_cmp(&a.1));
    // "not possible" is often "unmöglich", but "possible" never is.
    counterparts.clear();
    for (stem, count) in merged.into_iter().take(MAX_COUNTERPARTS) {
        let is_reversed =
            |&(base, _): &(usize, f32)| is_reversal(text(stem), text(base), target.language);
        if !counterparts.iter().any(is_reversed) {
            counterparts.push((stem, count));
        }
    }
}

/// Counts, for each stem of a pair of sentences, whether the other sentence answers it.
pub fn try_out(pair: &[Sentence; 2], chosen: &[Counterparts], sides: &mut [Side; 2]) {
    let mut answered = pair
        .each_ref()
        .map(|sentence| vec![false; sentence.words.len()]);
    for (row, (word, &stem)) in pair[0].words.iter().zip(&pair[0].stems).enumerate() {
        let answers = |other: &Stemmed| {
            let mut confirmed = chosen[stem].iter().filter(|(_, count)| *count >= CONFIRMED);
            let (target, forms) = (&sides[1], [other.text.as_str(), &other.stem]);
            let is_listed = |wanted: &str| {
                other.text.contains(wanted) && is_counterpart(forms, wanted, target.language)
            };
            confirmed.any(|&(wanted, _)| is_listed(&target.stems[wanted].text))
                || is_relative(word, other)
        };
        for (column, _) in pair[1]
            .words
            .iter()
            .enumerate()
            .filter(|(_, other)| answers(other))
        {
            (answered[0][row], answered[1][column]) = (true, true);
        }
    }
    for (at, side) in sides.iter_mut().enumerate() {
        for (&stem, is_answered) in pair[at].stems.iter().zip(&answered[at]) {
            let stem = &mut side.stems[stem];
            stem.trials += 1;
            stem.misses += usize::from(!is_answered);
            if !pair[at].is_negated {
                stem.affirmed += 1;
                stem.denied += usize::from(pair[1 - at].is_negated);
            }
        }
    }
}
