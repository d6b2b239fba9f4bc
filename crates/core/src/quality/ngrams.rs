//! A convolution over each sentence's tokens, with max pooling over its positions.

use burn::module::Module;
use burn::tensor::Tensor;
use burn::tensor::activation::relu;

use crate::backend::indices;
use crate::layers::Linear;
use crate::translators::Encoding;

/// A linear layer on unfolded windows, so that it runs on packed weights like any other.
#[derive(Module, Debug)]
pub(super) struct NGramFilters {
    /// Tokens in a window.
    pub window: usize,
    /// `[filters, window * token width]`
    pub filters: Linear,
}

impl NGramFilters {
    /// - `tokens`: `[tokens + 1, token width]`; the last row is zeros, and fills the one window
    ///   of a sentence that is shorter than it
    /// - output: `[sentences, filters]`
    pub fn forward(&self, tokens: Tensor<2>, lengths: &[usize]) -> Tensor<2> {
        let (device, [rows, width]) = (tokens.device(), tokens.dims());
        let counts: Vec<usize> = lengths
            .iter()
            .map(|length| length.saturating_sub(self.window) + 1)
            .collect();
        let members = Encoding::spans(lengths)
            .zip(&counts)
            .flat_map(|(span, &count)| {
                let places =
                    (span.start..span.start + count).flat_map(|first| first..first + self.window);
                places.map(move |place| if place < span.end { place } else { rows - 1 })
            });
        let windows = tokens.select(0, indices(members, &device));
        let features = self
            .filters
            .forward(windows.reshape([counts.iter().sum(), self.window * width]));

        // Repeating a sentence's last window makes a rectangle and leaves the maximum as it is.
        let (most, filters) = (
            counts.iter().copied().fold(1, usize::max),
            features.dims()[1],
        );
        let padded = Encoding::spans(&counts)
            .flat_map(|span| (0..most).map(move |at| (span.start + at).min(span.end - 1)));
        let features =
            features
                .select(0, indices(padded, &device))
                .reshape([lengths.len(), most, filters]);
        relu(features.max_dim(1).squeeze_dim(1))
    }
}
