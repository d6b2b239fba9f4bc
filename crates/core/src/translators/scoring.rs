//! Teacher-forced scoring, for any translator.

use std::sync::Arc;

use burn::tensor::Tensor;

use super::{Decoder, Encoding, Step};
use crate::Result;
use crate::backend::{Rankings, indices, read};

/// Tokens whose logits are held at once.
const CHUNK: usize = 60;

/// How the decoder saw one token of a target.
#[derive(Clone, Debug, Default)]
pub struct TokenScore {
    pub log_prob: f32,
    /// Of the distribution that the token was drawn from.
    pub entropy: f32,
    /// Over the source's tokens. Zeros may follow them.
    pub attention: Arc<[f32]>,
}

/// Feeds the decoder each target, one token behind, so that each row of the step predicts a token.
pub fn teacher_force(decoder: &dyn Decoder, encoding: &Encoding, targets: &[&[u32]]) -> Step {
    let shifted =
        |target: &&[u32]| [&[decoder.start_token()], &target[..target.len() - 1]].concat();
    let inputs: Vec<Vec<u32>> = targets.iter().map(shifted).collect();
    let mut state = decoder.start();
    state.add(encoding);
    state.advance(&inputs.iter().map(Vec::as_slice).collect::<Vec<_>>())
}

/// Scores each token of each sentence's target. A target includes its end token.
pub async fn score(
    decoder: &dyn Decoder,
    encoding: &Encoding,
    targets: &[&[u32]],
) -> Result<Vec<Vec<TokenScore>>> {
    let step = teacher_force(decoder, encoding, targets);
    let mut scores = vec![];
    for tokens in targets.concat().chunks(CHUNK) {
        let rows = |all: &Tensor<2>| all.clone().narrow(0, scores.len(), tokens.len());
        let (logits, attention) = (decoder.logits(rows(&step.output)), rows(&step.attention));
        let tokens = indices(tokens.iter().map(|&token| token as usize), &logits.device());
        let chosen = read(logits.clone().gather(1, tokens.unsqueeze_dim(1))).await?;
        for (logit, ranking) in chosen
            .into_iter()
            .zip(Rankings::new(logits, 1).read(attention).await?)
        {
            let log_prob = logit - ranking.log_normaliser;
            scores.push(TokenScore {
                log_prob,
                entropy: ranking.entropy,
                attention: ranking.attention,
            });
        }
    }
    let mut scores = scores.into_iter();
    Ok(targets
        .iter()
        .map(|target| scores.by_ref().take(target.len()).collect())
        .collect())
}
