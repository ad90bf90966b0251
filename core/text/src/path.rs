//! Field paths as errors write them: `spec.ports[0].labels[a.b/c]`.

/// Follows a path for as long as `enter` finds each name or index, and returns the end that is left.
/// Keys may hold dots and brackets, so every place at which a name could end is offered.
pub fn follow<'p>(path: &'p str, enter: &mut dyn FnMut(&str) -> bool) -> &'p str {
    let mut rest = path;
    while !rest.is_empty() {
        let (text, ends): (_, &[char]) = match rest.strip_prefix('[') {
            Some(text) => (text, &[']']),
            None => (rest.strip_prefix('.').unwrap_or(rest), &['.', '[']),
        };
        let ends = [text.len()].into_iter().chain(text.match_indices(ends).map(|(at, _)| at));
        let Some((_, after)) = ends.map(|at| text.split_at(at)).find(|(name, _)| enter(name)) else { break };
        rest = after.strip_prefix(']').unwrap_or(after);
    }
    rest.strip_prefix('.').unwrap_or(rest)
}
