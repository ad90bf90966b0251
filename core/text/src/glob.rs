//! Patterns for file names: `*`, `?` and classes such as `[a-z]` or `[!0-9]`.

pub fn matches(pattern: &str, name: &str) -> bool {
    let mut pattern = pattern;
    let mut name = name;
    // Where to go on from if what follows the latest `*` does not match.
    let mut retry = None;
    loop {
        if let Some(after) = pattern.strip_prefix('*') {
            pattern = after;
            retry = Some((after, name));
            continue;
        }
        let mut chars = name.chars();
        let Some(c) = chars.next() else { return pattern.is_empty() };
        (pattern, name) = match (consume(pattern, c), retry) {
            (Some(rest), _) => (rest, chars.as_str()),
            (None, Some((after, from))) => {
                let mut from = from.chars();
                from.next();
                retry = Some((after, from.as_str()));
                (after, from.as_str())
            }
            (None, None) => return false,
        };
    }
}

/// The rest of the pattern, if its first element matches `c`.
fn consume(pattern: &str, c: char) -> Option<&str> {
    if let Some((class, rest)) = pattern.strip_prefix('[').and_then(|class| class.split_once(']')) {
        let members = class.strip_prefix(['!', '^']);
        let chars: Vec<char> = members.unwrap_or(class).chars().collect();
        let in_range =
            chars.windows(3).any(|range| matches!(range, [low, '-', high] if (*low..=*high).contains(&c)));
        return ((in_range || c != '-' && chars.contains(&c)) != members.is_some()).then_some(rest);
    }
    pattern.strip_prefix('?').or_else(|| pattern.strip_prefix('\\').unwrap_or(pattern).strip_prefix(c))
}

#[test]
fn matches_whole_names() {
    for (pattern, name, expected) in [
        ("*.y*ml", "a.b.yml", true),
        ("*.yaml", "a.yaml.bak", false),
        ("?[0-9][!a]", "é1b", true),
        ("[!0-9]*", "1", false),
        ("a\\*", "a*", true),
        ("*", "", true),
    ] {
        assert_eq!(matches(pattern, name), expected, "{pattern} {name}");
    }
}
