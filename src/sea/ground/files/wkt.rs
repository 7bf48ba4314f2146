//! The syntax of well-known text, which every version and dialect shares: `KEYWORD["text", 1, OTHER[…]]`.

const MAX_DEPTH: usize = 32;

/// A keyword with its list, or a bare value with none.
#[derive(Debug)]
pub(super) struct Node<'a> {
    pub word: &'a str,
    pub items: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    /// A root with no keyword, since ESRI writes a horizontal and a vertical system side by side.
    pub fn parse(mut text: &'a str) -> Option<Self> {
        let items = list(&mut text, 0)?;
        text.is_empty().then_some(Self { word: "", items })
    }

    pub fn is(&self, keywords: &[&str]) -> bool {
        !self.items.is_empty() && keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(self.word))
    }

    pub fn children<'b>(&'b self, keywords: &'b [&str]) -> impl Iterator<Item = &'b Self> {
        self.items.iter().filter(|item| item.is(keywords))
    }

    /// An item as lower-case letters and digits, since dialects differ in spaces and underscores.
    pub fn text(&self, index: usize) -> String {
        let word = self.items.get(index).map_or("", |item| item.word);
        word.chars().filter(char::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).collect()
    }

    pub fn number(&self, index: usize) -> Option<f64> {
        self.items.get(index)?.word.parse().ok()
    }
}

/// Stops before a closing bracket, or at the end.
fn list<'a>(text: &mut &'a str, depth: usize) -> Option<Vec<Node<'a>>> {
    let mut nodes = Vec::new();
    loop {
        *text = text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == ',' || letter == '\0');
        if text.is_empty() || text.starts_with([']', ')']) {
            return Some(nodes);
        }
        if let Some(mut rest) = text.strip_prefix('"') {
            let word;
            (word, rest) = rest.split_once('"')?;
            // A quote inside a text is written twice.
            while let Some(more) = rest.strip_prefix('"') {
                rest = more.split_once('"')?.1;
            }
            *text = rest;
            nodes.push(Node { word, items: Vec::new() });
            continue;
        }
        let (word, rest) = text.split_at(text.find([',', '[', ']', '(', ')', '"']).unwrap_or(text.len()));
        let mut items = Vec::new();
        *text = rest;
        if let Some(inside) = rest.strip_prefix(['[', '(']) {
            *text = inside;
            items = (depth < MAX_DEPTH).then(|| list(text, depth + 1))??;
            *text = text.strip_prefix([']', ')'])?;
        }
        nodes.push(Node { word: word.trim(), items });
    }
}
