//! The languages of a bundle: what a checkpoint offers, narrowed or overruled by the user.

use std::collections::BTreeMap;

use super::Choices;
use crate::bundle::Target;
use crate::bundle::languages::{choose_languages, given_tag, primary};
use crate::{Error, Result};

/// One direction that a checkpoint says it translates.
pub(super) struct Offer {
    pub from: String,
    pub to: String,
    pub prefix: String,
}

pub(super) struct Tasks {
    pub from: String,
    pub targets: BTreeMap<String, Target>,
}

impl Tasks {
    pub fn choose(offers: Vec<Offer>, choices: &Choices) -> Result<Self> {
        let from = choices.from.as_deref();
        let from = from.map(|code| given_tag("from", code)).transpose()?;
        let chosen = match &choices.prefix {
            Some(prefix) => vec![stated(&offers, from, choices.to.as_deref(), prefix)?],
            None => narrowed(offers, from, choices.to.as_deref())?,
        };
        let from = chosen[0].from.clone();
        let target = |Offer { to, prefix, .. }| (to, Target::with_prefix(prefix));
        let targets = chosen.into_iter().map(target).collect();
        Ok(Self { from, targets })
    }
}

/// The task of a fine-tune, whose files still describe the model that it started from.
fn stated(offers: &[Offer], from: Option<String>, to: Option<&str>, prefix: &str) -> Result<Offer> {
    let to = given_tag(
        "to",
        to.ok_or(Error::Unstated("target language: give --to"))?,
    )?;
    let offered = offers.iter().find(|offer| offer.to == to);
    let from = from.or_else(|| Some(offered?.from.clone()));
    Ok(Offer {
        from: from.ok_or(Error::Unstated("source language: give --from"))?,
        to,
        prefix: prefix.into(),
    })
}

/// One or more offers, all from one language.
fn narrowed(mut offers: Vec<Offer>, from: Option<String>, to: Option<&str>) -> Result<Vec<Offer>> {
    if offers.is_empty() {
        let all = "translation task: give --from, --to and --prefix, which may be empty";
        return Err(Error::Unstated(all));
    }
    if let Some(from) = from {
        let offered = offers[0].from.clone();
        // Three letters may name a whole group of sources, such as `mul` or `roa`.
        offers.retain(|offer| offer.from.len() == 3 || primary(&offer.from) == primary(&from));
        if offers.is_empty() {
            return Err(Error::InvalidOption {
                name: "from",
                expected: format!("{offered}, unless --prefix states another task"),
                actual: from,
            });
        }
        offers
            .iter_mut()
            .for_each(|offer| offer.from = from.clone());
    }
    if let Some(to) = to {
        let available: Vec<&str> = offers.iter().map(|offer| &*offer.to).collect();
        let wanted: Vec<String> = choose_languages(to, &available)?
            .into_iter()
            .map(str::to_owned)
            .collect();
        offers.retain(|offer| wanted.contains(&offer.to));
    }
    let from = offers[0].from.clone();
    offers.retain(|offer| offer.from == from);
    Ok(offers)
}
