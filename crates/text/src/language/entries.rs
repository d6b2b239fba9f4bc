//! The lines of a file in `data`: each a key, a colon and values. A key may be repeated.

pub struct Entries(Vec<(&'static str, &'static str)>);

impl Entries {
    pub fn new(file: &'static str) -> Self {
        Self(
            file.lines()
                .filter_map(|line| line.split_once(": "))
                .collect(),
        )
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|(key, _)| *key)
    }

    pub fn values(&self, key: &'static str) -> impl Iterator<Item = &'static str> {
        let lines = self.0.iter().filter(move |(name, _)| *name == key);
        lines.flat_map(|(_, values)| values.split_whitespace())
    }

    /// Values written as `left=right`.
    pub fn pairs(&self, key: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.values(key).filter_map(|pair| pair.split_once('='))
    }

    pub fn numbers(&self, key: &'static str) -> impl Iterator<Item = (&'static str, u64)> {
        let pairs = self.pairs(key);
        pairs.filter_map(|(word, value)| Some((word, value.parse().ok()?)))
    }
}
