//! Tells code from content that is only indented: in a list, a quote, a tab or a component.

/// The columns of indent that make a block of code.
const CODE_INDENT: usize = 4;

/// Fences that hold Markdown and not code, in MyST and Docusaurus.
const CONTENT_FENCES: [&str; 7] = [
    "{table}",
    "{tab-set}",
    "{tab-item}",
    "{dropdown}",
    "{note}",
    "{admonition}",
    "mdx-code-block",
];

/// The white space and quote marks that open a line.
#[derive(Clone, Copy)]
pub(super) struct Margin {
    /// Its columns, without the quote marks.
    pub indent: usize,
    pub quotes: usize,
    /// Its bytes.
    pub length: usize,
}

impl Margin {
    pub fn of(line: &str) -> Self {
        let mut margin = Self {
            indent: 0,
            quotes: 0,
            length: 0,
        };
        let mut follows_quote = false;
        for byte in line.bytes() {
            match byte {
                b'>' => margin.quotes += 1,
                b' ' if follows_quote => {}
                b' ' => margin.indent += 1,
                b'\t' => margin.indent += CODE_INDENT - margin.indent % CODE_INDENT,
                _ => break,
            }
            follows_quote = byte == b'>';
            margin.length += 1;
        }
        margin
    }
}

/// The containers that are open at a line.
pub(super) struct Nesting {
    /// The page itself, and then each container inside the one before.
    containers: Vec<Container>,
    fence: Option<Fence>,
    /// The length of each open fence that holds Markdown.
    content_fences: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Container {
    /// The least indent of its content.
    indent: usize,
    /// Whether only a fence makes code in it, as in MDX.
    is_free: bool,
}

/// An open block of fenced code.
struct Fence {
    marker: char,
    length: usize,
    margin: Margin,
    /// The indent below which a line leaves the list item that holds the code.
    least_indent: usize,
}

impl Nesting {
    pub fn new(is_mdx: bool) -> Self {
        let page = Container {
            indent: 0,
            is_free: is_mdx,
        };
        Self {
            containers: vec![page],
            fence: None,
            content_fences: Vec::new(),
        }
    }

    /// Whether a line belongs to an open block of fenced code. It may be the one to close it.
    pub fn is_fenced(&mut self, margin: Margin, content: &str) -> bool {
        let Some(fence) = &self.fence else {
            return false;
        };
        let leaves_item = !content.is_empty() && margin.indent < fence.least_indent;
        if leaves_item || margin.quotes < fence.margin.quotes {
            self.fence = None;
            return false;
        }

        let closes = content.len() >= fence.length
            && content.chars().all(|c| c == fence.marker)
            && margin.quotes == fence.margin.quotes
            && margin.indent < fence.margin.indent + CODE_INDENT;
        if closes {
            self.fence = None;
        }
        true
    }

    /// Leaves the containers that a line is not indented enough for.
    pub fn dedent(&mut self, margin: Margin) {
        while self
            .containers
            .pop_if(|open| open.indent > margin.indent)
            .is_some()
        {}
    }

    pub fn is_indented_code(&self, margin: Margin) -> bool {
        let container = self.innermost();
        !container.is_free && margin.indent >= container.indent + CODE_INDENT
    }

    /// Opens a list item, if the line has its marker, and gives the length of that.
    pub fn open_item(&mut self, margin: Margin, content: &str) -> Option<usize> {
        let unnumbered = content.trim_start_matches(|c: char| c.is_ascii_digit());
        let rest = if unnumbered.len() < content.len() {
            unnumbered.strip_prefix(['.', ')'])?
        } else {
            content.strip_prefix(['-', '*', '+', ':'])?
        };
        let item = rest.trim_start_matches([' ', '\t']);
        if item.len() == rest.len() && !rest.is_empty() {
            return None;
        }

        let length = content.len() - item.len();
        self.containers.push(Container {
            indent: margin.indent + length,
            ..self.innermost()
        });
        Some(length)
    }

    /// Opens a tab, an admonition or a component, which holds all that is indented below it.
    pub fn open_free(&mut self, margin: Margin) {
        self.containers.push(Container {
            indent: margin.indent + 1,
            is_free: true,
        });
    }

    /// Says whether a line is a fence, and opens the block of code that it starts.
    pub fn open_fence(&mut self, margin: Margin, content: &str) -> bool {
        let Some(marker) = content.chars().next().filter(|c| matches!(c, '`' | '~')) else {
            return false;
        };
        let info = content.trim_start_matches(marker);
        let length = content.len() - info.len();
        if length < 3 || info.contains(marker) {
            return false;
        }

        if CONTENT_FENCES.iter().any(|name| info.starts_with(name)) {
            self.content_fences.push(length);
            return true;
        }
        if info.is_empty() && self.content_fences.pop_if(|open| *open <= length).is_some() {
            return true;
        }

        let container = self.innermost();
        self.fence = Some(Fence {
            marker,
            length,
            margin: Margin {
                indent: margin.indent.max(container.indent),
                ..margin
            },
            least_indent: if container.is_free {
                0
            } else {
                container.indent
            },
        });
        true
    }

    /// The fence that would close the open block of code.
    pub fn unclosed_fence(&self) -> Option<String> {
        let fence = self.fence.as_ref()?;
        Some(fence.marker.to_string().repeat(fence.length))
    }

    fn innermost(&self) -> Container {
        self.containers[self.containers.len() - 1]
    }
}
