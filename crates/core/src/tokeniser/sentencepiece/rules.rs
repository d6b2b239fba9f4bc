//! A model's own table of normalisation rules, which kitoken follows with no check of its bounds.

use kitoken::CharsMap;
use prost::Message;
use sentencepiece_model::NormalizerSpec;

/// In a unit of the table, the mark of a rule's end.
const HAS_LEAF: u32 = 1 << 8;
/// The mark of a unit that holds where a rule's replacement starts.
const IS_LEAF: u32 = 1 << 31;

/// A SentencePiece model without its pieces, which take long to read.
#[derive(Message)]
struct Normalising {
    #[prost(message, optional, tag = "3")]
    normaliser: Option<NormalizerSpec>,
}

/// The table of a model that has one of its own, once nothing in it is seen to lead outside it.
pub(super) fn checked_rules(model: &[u8]) -> Result<Option<CharsMap>, String> {
    let model = Normalising::decode(model).map_err(|cause| cause.to_string())?;
    let own = model.normaliser.filter(|it| it.name() == "user_defined");
    own.map(|own| check(own.precompiled_charsmap()).ok_or("its normaliser is damaged".into()))
        .transpose()
}

/// The table is the size of a double-array trie in four bytes, the trie, and the replacements.
fn check(table: &[u8]) -> Option<CharsMap> {
    let (size, rest) = table.split_first_chunk()?;
    let (trie, replacements) = rest.split_at_checked(u32::from_le_bytes(*size) as usize)?;
    let (units, []) = trie.as_chunks() else {
        return None;
    };
    let unit = |at: usize| units.get(at).copied().map(u32::from_le_bytes);
    for at in 0..units.len().max(1) {
        let node = unit(at)?;
        if at > 0 && node & IS_LEAF != 0 {
            continue;
        }
        let children = at ^ ((node >> 10) << ((node & 1 << 9) >> 6)) as usize;
        unit(children | 0xff)?;
        if node & HAS_LEAF != 0 {
            replacements.get((unit(children)? & !IS_LEAF) as usize..)?;
        }
    }
    // kitoken leaves out the last unit, so it is given a spare one.
    let size = u32::try_from(trie.len() + 4).ok()?.to_le_bytes();
    CharsMap::try_from([&size, trie, &[0; 4], replacements].concat()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One rule, by which `a` becomes `b`, whose replacement starts at `start`.
    fn table(start: u32) -> Vec<u8> {
        let (mut units, letter) = ([0u32; 256], u32::from(b'a'));
        units[letter as usize] = letter | HAS_LEAF | (letter ^ 255) << 10;
        units[255] = IS_LEAF | start;
        [&1024u32.to_le_bytes(), bytemuck::cast_slice(&units), b"b\0"].concat()
    }

    #[test]
    fn a_rule_that_ends_in_the_last_unit_is_followed() {
        assert_eq!(check(&table(0)).unwrap().normalize("cat"), "cbt");
    }

    #[test]
    fn a_table_that_leads_outside_itself_is_refused() {
        let mut far_children = table(0);
        far_children[7] = 1;
        for table in [
            table(9),
            far_children,
            vec![0; 4],
            vec![1, 0, 0, 0, 0],
            vec![255; 8],
        ] {
            assert!(check(&table).is_none());
        }
    }
}
