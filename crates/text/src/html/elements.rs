//! What the HTML standard says of each element, and which elements are open.

use std::collections::BTreeMap;

use html5gum::State;

const BLOCKS: &str = "address article aside base blockquote body br caption center col colgroup \
    datalist dd details dialog dir div dl dt fieldset figcaption figure footer form frame frameset \
    h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li link listing main menu meta nav noscript \
    ol optgroup option p plaintext pre search section select summary table tbody td template tfoot \
    th thead title tr ul xmp";
const VOID: &str = "area base br col embed frame hr img input link meta param source track wbr";
const LEFT_ALONE: &str = "code kbd samp var tt pre listing sub sup svg math script style textarea \
    xmp iframe noembed noframes noscript plaintext";
/// Elements that a browser opens again when an outer element ends before them.
const FORMATTING: &str = "a b big code em font i nobr s small strike strong tt u";
/// Elements that are labels of their own when they stand side by side.
const CONTROLS: &str = "a button label";
/// Blocks that may stand inside a paragraph.
const IN_PARAGRAPHS: &str = "br link meta noscript option optgroup select datalist template";

/// Start tags, the open elements that they end, and the elements that they do not look past.
const IMPLIED_ENDS: [(&str, &str, &str); 8] = [
    ("li", "li", "ul ol menu table"),
    ("dd dt", "dd dt", "dl table"),
    ("td th tr tbody tfoot", "td th caption", "table"),
    ("tr tbody tfoot", "tr", "table"),
    ("tbody tfoot", "thead tbody", "table"),
    ("option optgroup", "option", "select"),
    ("body", "head", ""),
    ("a", "a", "table"),
];

fn among(names: &str, name: &str) -> bool {
    names.split_ascii_whitespace().any(|listed| listed == name)
}

pub fn is_block(name: &str) -> bool {
    among(BLOCKS, name)
}

pub fn is_void(name: &str) -> bool {
    among(VOID, name)
}

pub fn is_left_alone(name: &str) -> bool {
    among(LEFT_ALONE, name)
}

pub fn is_control(name: &str) -> bool {
    among(CONTROLS, name) || name.contains('-')
}

/// The tokeniser's state inside an element that holds no tags.
pub fn content_state(name: &str) -> Option<State> {
    match name {
        "noframes" => Some(State::RawText),
        _ => html5gum::naive_next_state(name.as_bytes()).filter(|_| name != "noframe"),
    }
}

struct Open {
    name: String,
    frozen: bool,
    /// The depth of the innermost block, at or outside this element.
    block: Option<usize>,
}

/// The open elements. Each operation takes constant time on average, however deep they nest.
#[derive(Default)]
pub struct Stack {
    open: Vec<Open>,
    depths: BTreeMap<String, Vec<usize>>,
}

impl Stack {
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Whether text at this point is left alone.
    pub fn is_frozen(&self) -> bool {
        self.open.last().is_some_and(|open| open.frozen)
    }

    pub fn is_innermost(&self, name: &str) -> bool {
        self.open.last().is_some_and(|open| open.name == name)
    }

    fn innermost(&self, names: &str) -> Option<usize> {
        names
            .split_ascii_whitespace()
            .filter_map(|name| self.depths.get(name)?.last().copied())
            .max()
    }

    /// The depth of the SVG or MathML element whose rules hold here.
    pub fn foreign(&self) -> Option<usize> {
        self.innermost("svg math")
            .filter(|&depth| Some(depth) > self.innermost("foreignobject"))
    }

    pub fn push(&mut self, name: String, frozen: bool) {
        let depth = self.depth();
        let block = if is_block(&name) {
            Some(depth)
        } else {
            self.open.last().and_then(|open| open.block)
        };
        self.depths.entry(name.clone()).or_default().push(depth);
        self.open.push(Open {
            name,
            frozen,
            block,
        });
    }

    /// Ends the element at `depth` and all inside it.
    fn end_at(&mut self, depth: usize) {
        let mut ended = self.open.split_off(depth);
        for open in &ended {
            self.depths.get_mut(&open.name).and_then(Vec::pop);
        }
        let outer = ended.remove(0);
        if !outer.frozen && !among("td th caption table", &outer.name) {
            let reopened = ended
                .into_iter()
                .find(|open| open.frozen)
                .filter(|open| among(FORMATTING, &open.name));
            if let Some(open) = reopened {
                self.push(open.name, true);
            }
        }
    }

    fn end_within(&mut self, names: &str, barriers: &str) {
        if let Some(depth) = self
            .innermost(names)
            .filter(|&depth| Some(depth) > self.innermost(barriers))
        {
            self.end_at(depth);
        }
    }

    /// Ends the elements whose end tag the start tag `name` implies.
    pub fn make_way_for(&mut self, name: &str) {
        match self.foreign() {
            Some(depth) if is_block(name) && name != "title" => self.end_at(depth),
            Some(_) => return,
            None => {}
        }
        if is_block(name) && !among(IN_PARAGRAPHS, name) {
            self.end_within("p", "button table foreignobject");
        }
        for (starts, ends, barriers) in IMPLIED_ENDS {
            if among(starts, name) {
                self.end_within(ends, barriers);
            }
        }
    }

    /// Follows an end tag. Like a browser, it ignores an inline one that would end a block.
    pub fn end(&mut self, name: &str) {
        let block = self.open.last().and_then(|open| open.block);
        let may_end_blocks =
            is_block(name) || among(FORMATTING, name) || among("button svg math", name);
        if let Some(depth) = self
            .innermost(name)
            .filter(|&depth| may_end_blocks || Some(depth) > block)
        {
            self.end_at(depth);
        }
    }
}
