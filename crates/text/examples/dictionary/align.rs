//! Word alignment: IBM model 1 in both directions, each learning only from links they agree on.

use std::collections::HashMap;

const ROUNDS: usize = 5;
/// The weight of a word's having no counterpart.
const UNLINKED: f32 = 0.002;
/// How fast a link grows less likely as its words' places in their sentences differ.
const TENSION: f32 = 2.0;

/// The numbers of a source stem and a target stem.
pub type Link = [usize; 2];

/// How many times each pair of stems is expected to be linked in `pairs` of sentences.
pub fn links(pairs: &[[Vec<usize>; 2]], stems: [usize; 2]) -> Vec<(Link, f32)> {
    let (mut numbers, mut links) = (HashMap::new(), Vec::new());
    let mut cells: Vec<u32> = Vec::new();
    for [source, target] in pairs {
        for link in source
            .iter()
            .flat_map(|&from| target.iter().map(move |&to| [from, to]))
        {
            cells.push(
                *numbers
                    .entry((link[0] as u64) << 32 | link[1] as u64)
                    .or_insert_with(|| {
                        links.push(link);
                        links.len() as u32 - 1
                    }),
            );
        }
    }
    drop(numbers);

    let mut chances = vec![[1.0; 2]; links.len()];
    let mut counts = Vec::new();
    for _ in 0..ROUNDS {
        counts = vec![0.0; links.len()];
        let mut rest = &cells[..];
        for [source, target] in pairs {
            let own = rest
                .split_off(..source.len() * target.len())
                .expect("a cell for each pair of words");
            count_sentence(own, [source.len(), target.len()], &chances, &mut counts);
        }
        // The one keeps a rare word from claiming all the words that it was seen with.
        let mut totals = stems.map(|stems| vec![1.0; stems]);
        for (link, count) in links.iter().zip(&counts) {
            totals[0][link[0]] += count;
            totals[1][link[1]] += count;
        }
        for ((link, count), chance) in links.iter().zip(&counts).zip(&mut chances) {
            *chance = [0, 1].map(|side| count / totals[side][link[side]]);
        }
    }
    links.into_iter().zip(counts).collect()
}

/// Adds each cell's expected links. The cells are a row for each source word.
fn count_sentence(
    cells: &[u32],
    [rows, columns]: [usize; 2],
    chances: &[[f32; 2]],
    counts: &mut [f32],
) {
    let place = |at: usize, length: usize| (at as f32 + 0.5) / length as f32;
    let (mut by_row, mut by_column) = (vec![UNLINKED; rows], vec![UNLINKED; columns]);
    let mut weights = Vec::with_capacity(cells.len());
    for (at, &cell) in cells.iter().enumerate() {
        let (row, column) = (at / columns, at % columns);
        let nearness = 1.0 / (1.0 + TENSION * (place(row, rows) - place(column, columns)).abs());
        let [forward, backward] = chances[cell as usize].map(|chance| chance * nearness);
        by_column[column] += forward;
        by_row[row] += backward;
        weights.push(forward * backward);
    }
    for (at, (&cell, weight)) in cells.iter().zip(weights).enumerate() {
        counts[cell as usize] += (weight / (by_row[at / columns] * by_column[at % columns])).sqrt();
    }
}
