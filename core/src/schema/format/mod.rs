//! The string formats that the server knows.

const NAMES: &str = "bsonobjectid uri email hostname ipv4 ipv6 cidr mac uuid uuid3 uuid4 uuid5 isbn isbn10 isbn13 \
    creditcard ssn hexcolor rgbcolor byte password date duration datetime k8sshortname k8slongname";

#[derive(Clone, Copy)]
pub struct Format(&'static str);

impl Format {
    /// Hyphens in the name don't matter.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.replace('-', "");
        NAMES.split(' ').find(|known| *known == name).map(Self)
    }
}
