//! Targets for the small parsers. What one of them writes, it must read again.

use api::format::Format;
use api::{Release, Releases};
use text::cron::Schedule;
use text::ip::{self, Cidr};
use text::jsonpath::MissingKeys;
use text::quantity::Quantity;
use text::template::Template;
use text::time::Time;
use text::timestamp::{self, Timestamp};
use text::url::Url;
use text::{base64, duration, json};

use crate::SAMPLE;

pub fn template(text: &str) {
    if let Ok(template) = Template::parse(text) {
        for missing in [MissingKeys::Allow, MissingKeys::Refuse] {
            drop(template.render(&SAMPLE, missing, &mut String::new()));
        }
    }
}

pub fn json(text: &str) {
    drop(json::parse_prefix(text));
    drop(json::parse_verbatim(text));
    if let Ok(mut value) = json::parse(text) {
        json::settle_numbers(&mut value);
        let written = json::to_string(&value);
        assert!(written.len() <= json::length_bound(&value), "the bound is none");
        assert_eq!(json::parse(&written).ok(), Some(value), "written JSON reads differently");
    }
}

pub fn cron(text: &str) {
    let now = Time(1_767_225_600_000);
    if let Some(next) = Schedule::parse(text).ok().and_then(|schedule| schedule.next(now)) {
        assert!(next > now, "the next run is not in the future");
    }
}

/// Two quantities, with a space between them.
pub fn quantity(text: &str) {
    let (one, other) = text.split_once(' ').unwrap_or((text, "1"));
    let (Ok(one), Ok(other)) = (Quantity::parse(one), Quantity::parse(other)) else { return };
    assert_eq!(one.cmp(&other), other.cmp(&one).reverse());
    std::hint::black_box((one.as_int64(), one.as_f64(), one.sign()));
    for quantity in [one.add(&other), one.sub(&other), one.to_milli(), one] {
        drop(Quantity::parse(&quantity.to_string()));
    }
}

pub fn url(text: &str) {
    for url in [Url::parse(text), Url::parse_request_uri(text)].into_iter().flatten() {
        std::hint::black_box((url.hostname(), url.port(), url.escaped_path()));
        drop(Url::parse(&url.to_string()));
    }
}

/// Timestamps in each layout, and durations.
pub fn time(text: &str) {
    for layout in [timestamp::DATE, timestamp::LOCAL, timestamp::RFC3339, timestamp::RFC3339_MICRO] {
        drop(Timestamp::parse(text, layout).map(|timestamp| timestamp.to_string()));
    }
    drop(Time::parse(text).map(|time| (time.to_string(), time.micro())));
    drop(Time(0).age_of(text));
    drop(duration::parse(text));
}

pub fn address(text: &str) {
    if let Ok(address) = ip::parse_address(text) {
        assert!(ip::parse(&address.to_string()).is_some(), "a written address can't be read");
    }
    if let Ok(cidr) = Cidr::parse(text) {
        drop(Cidr::parse(&cidr.masked().to_string()));
    }
}

/// Every string format of a schema.
pub fn format(text: &str) {
    for format in Format::enforced_names(Release::LATEST).filter_map(Format::named) {
        std::hint::black_box(format.accepts(text));
    }
    if let Ok(bytes) = base64::decode(text) {
        assert_eq!(base64::decode(&base64::encode(&bytes)), Ok(bytes));
    }
}

pub fn release(text: &str) {
    drop(text.parse::<Release>().map_err(|error| error.to_string()));
    if let Ok(releases) = text.parse::<Releases>() {
        let again = releases.to_string().parse::<Releases>();
        assert!(
            again.is_ok_and(|again| again.iter().eq(releases.iter())),
            "a written range reads differently"
        );
    }
}
