//! The offsets of IANA's time zones, from a table that the build packs.
//!
//! A zone is a line: its names, its changes since 1970 until the last rule took over, and that
//! rule in POSIX's form. A change is the minutes since the one before and the new offset in seconds.

use text::time::{Civil, days_in_month};

const TABLE: &str = include_str!(concat!(env!("OUT_DIR"), "/zones.txt"));

/// Seconds east of UTC. Before 1970 a zone has the offset that it had then.
pub fn offset(zone: &str, seconds: i64) -> Option<i64> {
    let mut zones = TABLE.lines().filter_map(|line| line.split_once('|'));
    let (changes, rule) =
        zones.find(|(names, _)| names.split(' ').any(|name| name == zone))?.1.split_once('|')?;
    let mut numbers = changes.split(' ').filter_map(|number| number.parse::<i64>().ok());
    let (mut offset, mut since) = (numbers.next()?, 0);
    while let Some((minutes, next)) = numbers.next().zip(numbers.next()) {
        since += minutes * 60;
        if seconds < since {
            return Some(offset);
        }
        offset = next;
    }
    Some(by_rule(rule, seconds).unwrap_or(offset))
}

/// Whether a name is like `Europe`, which is a folder of zones to the real server.
pub fn is_region(name: &str) -> bool {
    TABLE.split([' ', '\n']).any(|zone| zone.strip_prefix(name).is_some_and(|city| city.starts_with('/')))
}

/// A rule is the standard and the summer offset, and the start and end of summer time.
fn by_rule(rule: &str, seconds: i64) -> Option<i64> {
    let numbers: Vec<i64> = rule.split(' ').filter_map(|number| number.parse().ok()).collect();
    let (&[standard, summer], dates) = numbers.split_first_chunk()?;
    let year = Civil::from_unix(seconds + standard).year;
    let start = instant(year, dates.first_chunk()?) - standard;
    let end = instant(year, dates.last_chunk()?) - summer;
    let is_summer =
        if start < end { (start..end).contains(&seconds) } else { !(end..start).contains(&seconds) };
    Some(if is_summer { summer } else { standard })
}

/// The local time of "the second Sunday of March at two"; the fifth is the last.
fn instant(year: i64, &[month, week, weekday, time]: &[i64; 4]) -> i64 {
    let first = Civil { year, month, day: 1, hour: 0, minute: 0, second: 0 };
    let day = 1 + (weekday - first.weekday()).rem_euclid(7) + (week - 1) * 7;
    Civil { day: if day > days_in_month(year, month) { day - 7 } else { day }, ..first }.to_unix() + time
}
