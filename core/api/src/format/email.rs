//! Recognizes one mail address, as loosely as Go's `net/mail` does.

/// `local@domain`, `Name <local@domain>`, or a group of one such address.
pub fn is_address(text: &str) -> bool {
    let group = || {
        let rest = mailbox(phrase(text)?.strip_prefix(':')?)?;
        comments(rest.strip_prefix(';')?)
    };
    mailbox(text).or_else(group) == Some("")
}

// Each function reads one thing from the start of a text, and returns the rest.

fn mailbox(text: &str) -> Option<&str> {
    let named = || address(phrase(text).unwrap_or(spaces(text)).strip_prefix('<')?)?.strip_prefix('>');
    comments(address(text).or_else(named)?)
}

fn address(text: &str) -> Option<&str> {
    let text = spaces(text);
    let rest = if text.starts_with("\"\"") { None } else { quoted(text).or_else(|| dot_atom(text)) };
    let domain = spaces(rest?.strip_prefix('@')?);
    match domain.strip_prefix('[') {
        Some(literal) => {
            literal.split_once(']').filter(|(ip, _)| text::ip::parse(ip).is_some()).map(|(_, rest)| rest)
        }
        None => dot_atom(domain),
    }
}

fn phrase(text: &str) -> Option<&str> {
    let mut rest = word(spaces(text))?;
    while let Some(shorter) = word(rest) {
        rest = shorter;
    }
    Some(rest)
}

fn word(text: &str) -> Option<&str> {
    comments(quoted(text).or_else(|| atom(text).map(|(_, rest)| rest))?)
}

fn dot_atom(text: &str) -> Option<&str> {
    atom(text).filter(|(atom, _)| !atom.split('.').any(str::is_empty)).map(|(_, rest)| rest)
}

fn atom(text: &str) -> Option<(&str, &str)> {
    let end = text.find(|c| !is_visible(c) || "()<>[]:;@\\,\"".contains(c)).unwrap_or(text.len());
    (end > 0).then(|| text.split_at(end))
}

fn quoted(text: &str) -> Option<&str> {
    let mut chars = text.strip_prefix('"')?.chars();
    loop {
        let c = match chars.next()? {
            '"' => return Some(chars.as_str()),
            '\\' => chars.next()?,
            c => c,
        };
        if !is_visible(c) && c != ' ' && c != '\t' {
            return None;
        }
    }
}

/// Spaces and any number of comments, which nest.
fn comments(text: &str) -> Option<&str> {
    let mut chars = spaces(text).chars();
    let mut depth = 0_usize;
    while depth > 0 || chars.as_str().starts_with(['(', ' ', '\t']) {
        match chars.next()? {
            '(' => depth += 1,
            ')' => depth -= 1,
            '\\' => drop(chars.next()),
            _ => {}
        }
    }
    Some(chars.as_str())
}

fn spaces(text: &str) -> &str {
    text.trim_start_matches([' ', '\t'])
}

fn is_visible(c: char) -> bool {
    c.is_ascii_graphic() || !c.is_ascii()
}
