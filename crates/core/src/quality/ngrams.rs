//! A convolution over each sentence's tokens.

use std::ops::Range;

use burn::module::Module;
use burn::tensor::Tensor;
use burn::tensor::activation::relu;

use crate::backend::indices;
use crate::layers::Linear;
use crate::translators::Encoding;

/// A linear layer on unfolded windows, so that it runs on packed weights like any other.
///
/// Its input is `[tokens + 1, token width]`. The last row is zeros, and fills what a window has
/// outside its sentence.
#[derive(Module, Debug)]
pub(super) struct NGramFilters {
    /// Tokens in a window.
    pub window: usize,
    /// `[filters, window * token width]`
    pub filters: Linear,
}

impl NGramFilters {
    /// For the window around each token: `[tokens, filters]`.
    pub fn around_each(&self, tokens: Tensor<2>, lengths: &[usize]) -> Tensor<2> {
        relu(self.convolve(tokens, lengths, lengths, (self.window - 1) / 2))
    }

    /// The maximum over each sentence's windows: `[sentences, filters]`.
    pub fn maximum(&self, tokens: Tensor<2>, lengths: &[usize]) -> Tensor<2> {
        let counts: Vec<usize> = lengths
            .iter()
            .map(|length| length.saturating_sub(self.window) + 1)
            .collect();
        let features = self.convolve(tokens, lengths, &counts, 0);

        // Repeating a sentence's last window makes a rectangle and leaves the maximum as it is.
        let (device, [_, filters]) = (features.device(), features.dims());
        let most = counts.iter().copied().fold(1, usize::max);
        let padded = Encoding::spans(&counts)
            .flat_map(|span| (0..most).map(move |at| (span.start + at).min(span.end - 1)));
        let features = features.select(0, indices(padded, &device));
        let by_sentence = features.reshape([lengths.len(), most, filters]);
        relu(by_sentence.max_dim(1).squeeze_dim(1))
    }

    /// Each sentence has its count of windows, of which the first starts `lead` places before it.
    fn convolve(
        &self,
        tokens: Tensor<2>,
        lengths: &[usize],
        counts: &[usize],
        lead: usize,
    ) -> Tensor<2> {
        let (device, [rows, width]) = (tokens.device(), tokens.dims());
        let members = |(span, &count): (Range<usize>, &usize)| {
            let firsts = span.start..span.start + count;
            let places = firsts.flat_map(|first| first..first + self.window);
            places.map(move |place| {
                let inside = place.checked_sub(lead).filter(|place| span.contains(place));
                inside.unwrap_or(rows - 1)
            })
        };
        let members = Encoding::spans(lengths).zip(counts).flat_map(members);
        let windows = tokens.select(0, indices(members, &device));
        self.filters
            .forward(windows.reshape([counts.iter().sum(), self.window * width]))
    }
}
