//! A page as a flat list of blocks, each of which names the list item or quote that it is in.
//!
//! A block's lines are stored without the `> ` and the indentation of what is around it. So any
//! stretch of blocks can be printed as Markdown of its own, which is what a chunk is.

use std::fmt::Write;
use std::ops::Range;

use tureen_core::find_any;

/// Each line repeats the prefix of every container, so deeper ones are not kept.
const DEEPEST: usize = 16;

/// Markdown's item numbers have at most nine digits.
const LARGEST_NUMBER: i32 = 999_999_999;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Paragraph,
    Heading(usize),
    /// Code or a rule, which need no blank line around them.
    Fenced,
    Table,
    /// Stands in an item or a quote that holds nothing.
    Empty,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ContainerId(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ListId(usize);

/// The page itself, a quote or a list item.
#[derive(Clone, Copy)]
struct Container {
    parent: ContainerId,
    depth: usize,
    /// The width of the prefix of its lines.
    indent: usize,
    item: Option<Item>,
}

#[derive(Clone, Copy)]
struct Item {
    list: ListId,
    number: Option<i32>,
}

#[derive(Default)]
struct List {
    is_loose: bool,
    /// Two lists in a row are told apart by `*` for `-`, or `)` for `.`.
    has_other_marker: bool,
}

pub(super) struct Block {
    pub kind: Kind,
    container: ContainerId,
    text: Range<usize>,
    /// If this list is tight, no blank line comes before the block.
    tight_in: Option<ListId>,
}

pub(super) struct Blocks {
    /// The lines of all the blocks. What follows those of the last belongs to the next.
    pub text: String,
    pub all: Vec<Block>,
    containers: Vec<Container>,
    lists: Vec<List>,
}

impl Blocks {
    pub const PAGE: ContainerId = ContainerId(0);

    /// With room for what so many nodes commonly give.
    pub fn for_nodes(count: usize) -> Blocks {
        let page = Container { parent: Blocks::PAGE, depth: 0, indent: 0, item: None };
        let (text, all) = (String::with_capacity(16 * count), Vec::with_capacity(count / 8));
        Blocks { text, all, containers: vec![page], lists: Vec::new() }
    }

    fn container(&self, id: ContainerId) -> &Container {
        &self.containers[id.0]
    }

    pub fn indent(&self, id: ContainerId) -> usize {
        self.container(id).indent
    }

    pub fn depth(&self, id: ContainerId) -> usize {
        self.container(id).depth
    }

    pub fn add_list(&mut self) -> ListId {
        self.lists.push(List::default());
        ListId(self.lists.len() - 1)
    }

    /// Puts blank lines between the items of the list that the container is an item of.
    pub fn loosen(&mut self, id: ContainerId) {
        if let Some(item) = self.container(id).item {
            self.lists[item.list.0].is_loose = true;
        }
    }

    pub fn add_quote(&mut self, parent: ContainerId) -> ContainerId {
        self.add_container(parent, 2, None)
    }

    pub fn add_item(
        &mut self,
        parent: ContainerId,
        list: ListId,
        number: Option<i32>,
    ) -> ContainerId {
        let number = number.map(|it| it.clamp(0, LARGEST_NUMBER));
        let width = number.map_or(2, |it| it.max(1).ilog10() as usize + 3);
        self.add_container(parent, width, Some(Item { list, number }))
    }

    fn add_container(
        &mut self,
        parent: ContainerId,
        width: usize,
        item: Option<Item>,
    ) -> ContainerId {
        let &Container { depth, indent, .. } = self.container(parent);
        if depth == DEEPEST {
            return parent;
        }
        self.containers.push(Container { parent, depth: depth + 1, indent: indent + width, item });
        ContainerId(self.containers.len() - 1)
    }

    /// The text that has been written since the last block.
    pub fn unclaimed(&self) -> Range<usize> {
        self.all.last().map_or(0, |it| it.text.end)..self.text.len()
    }

    /// Makes a block of the [unclaimed](Blocks::unclaimed) text.
    pub fn push(&mut self, kind: Kind, container: ContainerId) {
        let previous = self.all.last().map(|it| (it.kind, it.container));
        let tight_in = previous.and_then(|previous| self.join(previous, (kind, container)));
        self.all.push(Block { kind, container, text: self.unclaimed(), tight_in });
    }

    pub fn print(&self) -> String {
        let mut printer = Printer::new(self);
        printer.output.reserve(self.text.len() + 8 * self.all.len());
        self.all.iter().for_each(|block| printer.print(block));
        printer.output
    }

    fn text_of(&self, block: &Block) -> &str {
        &self.text[block.text.clone()]
    }

    /// The innermost container around both, and the outermost one around only each.
    #[inline]
    fn fork(
        &self,
        [mut first, mut second]: [ContainerId; 2],
    ) -> (ContainerId, [Option<&Container>; 2]) {
        let (mut left, mut entered) = (None, None);
        while first != second {
            let (one, other) = (self.container(first), self.container(second));
            if other.depth > one.depth {
                (entered, second) = (Some(other), other.parent);
            } else {
                (left, first) = (Some(one), one.parent);
            }
        }
        (first, [left, entered])
    }

    /// Settles what keeps two blocks apart, and gives [`Block::tight_in`] for the second.
    fn join(&mut self, first: (Kind, ContainerId), second: (Kind, ContainerId)) -> Option<ListId> {
        let (shared, branches) = self.fork([first.1, second.1]);
        // Each is `Some(None)` for a quote.
        let [left, entered] = branches.map(|branch| branch.map(|it| it.item));
        if let (Some(Some(earlier)), Some(Some(later))) = (left, entered) {
            if earlier.list == later.list {
                return Some(later.list);
            }
            if earlier.number.is_some() == later.number.is_some() {
                self.lists[later.list.0].has_other_marker =
                    !self.lists[earlier.list.0].has_other_marker;
            }
        }
        let is_open = matches!(first.0, Kind::Paragraph | Kind::Table);
        let needs_blank_line = match entered {
            None => is_open && matches!(second.0, Kind::Paragraph | Kind::Table),
            Some(None) => matches!(left, Some(None)),
            // Only some items can interrupt a paragraph.
            Some(Some(item)) => {
                is_open && (second.0 == Kind::Empty || item.number.is_some_and(|it| it != 1))
            }
        };
        if needs_blank_line {
            self.loosen(shared);
        }
        self.container(shared).item.map(|it| it.list)
    }
}

/// Prints blocks one after another.
pub(super) struct Printer<'b> {
    blocks: &'b Blocks,
    pub output: String,
    /// The container of the last block.
    container: Option<ContainerId>,
    /// What the lines of that container start with.
    prefix: String,
}

impl<'b> Printer<'b> {
    pub fn new(blocks: &'b Blocks) -> Printer<'b> {
        Printer { blocks, output: String::new(), container: None, prefix: String::new() }
    }

    pub fn print(&mut self, block: &Block) {
        let blocks = self.blocks;
        let (shared, _) = blocks.fork([self.container.unwrap_or(Blocks::PAGE), block.container]);
        self.prefix.truncate(blocks.indent(shared));
        if self.container.replace(block.container).is_some() {
            if block.tight_in.is_none_or(|list| blocks.lists[list.0].is_loose) {
                self.next_line("");
            }
            self.output.push('\n');
            self.output.push_str(&self.prefix);
        }
        self.open(shared, block.container);
        let text = blocks.text_of(block);
        if text.is_empty() {
            self.output.pop();
        } else if self.prefix.is_empty() || find_any(text.as_bytes(), 0, 0, *b"\n").is_none() {
            self.output.push_str(text);
        } else {
            let mut lines = text.split('\n');
            self.output.push_str(lines.next().unwrap_or_default());
            lines.for_each(|line| self.next_line(line));
        }
    }

    fn next_line(&mut self, line: &str) {
        let prefix = if line.is_empty() { self.prefix.trim_end() } else { &self.prefix };
        self.output.extend(["\n", prefix, line]);
    }

    /// Writes the markers of the containers below `shared`, down to `id`. It recurses at most
    /// [`DEEPEST`] times.
    fn open(&mut self, shared: ContainerId, id: ContainerId) {
        if id == shared {
            return;
        }
        let container = self.blocks.container(id);
        self.open(shared, container.parent);
        let Some(item) = container.item else {
            self.prefix.push_str("> ");
            return self.output.push_str("> ");
        };
        match (item.number, self.blocks.lists[item.list.0].has_other_marker) {
            (None, false) => self.output.push_str("- "),
            (None, true) => self.output.push_str("* "),
            (Some(number), false) => _ = write!(self.output, "{number}. "),
            (Some(number), true) => _ = write!(self.output, "{number}) "),
        }
        self.prefix.extend(std::iter::repeat_n(' ', container.indent - self.prefix.len()));
    }
}
