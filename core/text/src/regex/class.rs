//! Sets of characters: Perl's, POSIX's and Unicode's named classes, and case folding.

use std::sync::OnceLock;

const MAX: u32 = char::MAX as u32;

/// Runs of code points with one value, as `build.rs` writes them: a value byte, then a LEB128 length.
const CATEGORY_RUNS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/categories.bin"));
const SCRIPT_RUNS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/scripts.bin"));
/// The name of each value, one a line. A category's line is its abbreviation and then its long name.
const CATEGORY_NAMES: &str = include_str!(concat!(env!("OUT_DIR"), "/categories.txt"));
const SCRIPT_NAMES: &str = include_str!(concat!(env!("OUT_DIR"), "/scripts.txt"));

/// Other names of categories, each with the abbreviations that it stands for.
const CATEGORY_GROUPS: &[(&str, &[&str])] = &[
    ("letter", &["l"]),
    ("mark", &["m"]),
    ("combiningmark", &["m"]),
    ("number", &["n"]),
    ("punctuation", &["p"]),
    ("punct", &["p"]),
    ("symbol", &["s"]),
    ("separator", &["z"]),
    ("other", &["c"]),
    ("digit", &["nd"]),
    ("cntrl", &["cc"]),
    ("lc", &["lu", "ll", "lt"]),
    ("casedletter", &["lu", "ll", "lt"]),
    ("assigned", &["l", "m", "n", "p", "s", "z", "cc", "cf", "co", "cs"]),
];

/// Each class as pairs of first and last character.
const POSIX: &[(&str, &str)] = &[
    ("alnum", "09AZaz"),
    ("alpha", "AZaz"),
    ("ascii", "\0\x7f"),
    ("blank", "\t\t  "),
    ("cntrl", "\0\x1f\x7f\x7f"),
    ("digit", "09"),
    ("graph", "!~"),
    ("lower", "az"),
    ("print", " ~"),
    ("punct", "!/:@[`{~"),
    ("space", "\t\r  "),
    ("upper", "AZ"),
    ("word", "09AZ__az"),
    ("xdigit", "09AFaf"),
];

/// Inclusive ranges of code points: sorted, and apart from each other.
#[derive(Clone, Default)]
pub struct Class(Vec<(u32, u32)>);

impl Class {
    pub fn range(first: u32, last: u32) -> Self {
        Self(vec![(first, last)])
    }

    /// `\d`, `\s` or `\w`, by its lower-case letter.
    pub fn perl(letter: char) -> Option<Self> {
        match letter {
            'd' => Self::posix("digit"),
            's' => Some(Self::from_pairs("\t\n\x0c\r  ")),
            'w' => Self::posix("word"),
            _ => None,
        }
    }

    pub fn posix(name: &str) -> Option<Self> {
        POSIX.iter().find(|(known, _)| *known == name).map(|(_, pairs)| Self::from_pairs(pairs))
    }

    /// A general category or a script. Case, spaces, hyphens and underscores are dropped from the name,
    /// so that, as in Go, a script such as `Old_Italic` can't be named.
    pub fn unicode(name: &str) -> Option<Self> {
        let name = name.replace([' ', '-', '_'], "").to_ascii_lowercase();
        match name.as_str() {
            "" => return None,
            "any" => return Some(Self::range(0, MAX)),
            "ascii" => return Self::posix("ascii"),
            _ => {}
        }
        let own = [name.as_str()];
        let group =
            CATEGORY_GROUPS.iter().find(|(group, _)| *group == name).map_or(&own[..], |(_, members)| members);
        let is_category = |line: &str| {
            let (short, long) = line.split_once(' ').unwrap_or_default();
            group.iter().any(|wanted| short.starts_with(wanted) || long == *wanted)
        };
        Self::from_runs(CATEGORY_RUNS, CATEGORY_NAMES, &is_category)
            .or_else(|| Self::from_runs(SCRIPT_RUNS, SCRIPT_NAMES, &|script| script == name))
    }

    pub fn contains(&self, c: u32) -> bool {
        self.0.get(self.0.partition_point(|&(_, last)| last < c)).is_some_and(|&(first, _)| first <= c)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The member that reads best in an example.
    pub fn example(&self) -> Option<char> {
        let plain =
            ('a'..='z').chain('1'..='9').chain('A'..='Z').chain('!'..='~').find(|&c| self.contains(c.into()));
        plain.or_else(|| self.0.iter().find_map(|&(first, _)| char::from_u32(first)))
    }

    pub fn add(&mut self, other: &Self) {
        for &(first, last) in other.0.iter() {
            self.insert(first, last);
        }
    }

    pub fn negated(&self) -> Self {
        let mut gaps = Vec::new();
        let mut next = 0;
        for &(first, last) in self.0.iter().chain(&[(MAX + 1, MAX + 1)]) {
            if first > next {
                gaps.push((next, first - 1));
            }
            next = last + 1;
        }
        Self(gaps)
    }

    /// With the other cases of each member.
    pub fn folded(&self) -> Self {
        let ascii = self.0.last().is_none_or(|&(_, last)| last < 0x80);
        let mut folded = self.clone();
        let mut add_orbit = |orbit: &[u32]| {
            if orbit.iter().any(|&c| self.contains(c)) {
                for &c in orbit.iter() {
                    folded.insert(c, c);
                }
            }
        };
        if ascii {
            for upper in 0x41..=0x5a {
                add_orbit(&[upper, upper + 0x20]);
            }
            add_orbit(&['k'.into(), 'K'.into(), '\u{212a}'.into()]);
            add_orbit(&['s'.into(), 'S'.into(), 'ſ'.into()]);
        } else {
            for orbit in case_orbits().iter() {
                add_orbit(orbit);
            }
        }
        folded
    }

    fn insert(&mut self, first: u32, last: u32) {
        let start = self.0.partition_point(|range| range.1 + 1 < first);
        let end = self.0.partition_point(|range| range.0 <= last + 1);
        let merged =
            self.0.drain(start..end).fold((first, last), |all, one| (all.0.min(one.0), all.1.max(one.1)));
        self.0.insert(start, merged);
    }

    fn from_pairs(pairs: &str) -> Self {
        Self(
            pairs.as_bytes().as_chunks().0.iter().map(|&[first, last]| (first.into(), last.into())).collect(),
        )
    }

    fn from_runs(runs: &[u8], names: &str, wanted: &dyn Fn(&str) -> bool) -> Option<Self> {
        let wanted: Vec<bool> = names.lines().map(wanted).collect();
        let mut class = Self::default();
        let mut start = 0;
        let mut bytes = runs.iter();
        while let Some(&value) = bytes.next() {
            let mut length = 0;
            for (shift, byte) in (0..).step_by(7).zip(&mut bytes) {
                length |= u32::from(byte & 0x7f) << shift;
                if byte & 0x80 == 0 {
                    break;
                }
            }
            if wanted.get(usize::from(value)) == Some(&true) {
                class.insert(start, start + length - 1);
            }
            start += length;
        }
        (!class.0.is_empty()).then_some(class)
    }
}

/// The groups of characters that are cases of one another.
fn case_orbits() -> &'static [Vec<u32>] {
    static ORBITS: OnceLock<Vec<Vec<u32>>> = OnceLock::new();
    ORBITS.get_or_init(|| {
        let mut orbits: Vec<Vec<u32>> = Vec::new();
        // The Turkish dotless i has an upper case, but folds to nothing.
        for c in ('A'..='\u{1e943}').filter(|&c| c != 'ı') {
            let upper = only(c.to_uppercase()).unwrap_or(c);
            let key = u32::from(only(upper.to_lowercase()).unwrap_or(upper));
            if key != u32::from(c) {
                match orbits.binary_search_by_key(&Some(&key), |orbit| orbit.first()) {
                    Ok(index) => orbits[index].push(c.into()),
                    Err(index) => orbits.insert(index, vec![key, c.into()]),
                }
            }
        }
        orbits
    })
}

fn only(mut chars: impl ExactSizeIterator<Item = char>) -> Option<char> {
    if chars.len() == 1 { chars.next() } else { None }
}
