//! What kube-apiserver's flags decide.

use std::collections::BTreeSet;
use std::net::{IpAddr, Ipv4Addr};
use std::ops::RangeInclusive;
use std::{fmt, str};

pub use crate::admission::plugins::Plugin;
use text::ip::Cidr;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// `--service-cluster-ip-range`
    pub service_range: ServiceRange,
    /// `--disable-admission-plugins`
    pub disabled_plugins: BTreeSet<Plugin>,
}

impl Settings {
    pub fn runs(&self, plugin: Plugin) -> bool {
        !self.disabled_plugins.contains(&plugin)
    }
}

/// The IPv4 network from which Services get their addresses.
///
/// Mirrors `k8s.io/kubernetes/pkg/registry/core/service/ipallocator`: `NewIPAllocator` and `calculateRangeOffset`.
#[derive(Clone, Copy, Debug)]
pub struct ServiceRange {
    pub network: Ipv4Addr,
    prefix_length: u32,
}

impl Default for ServiceRange {
    /// As in kind.
    fn default() -> Self {
        Self { network: Ipv4Addr::new(10, 96, 0, 0), prefix_length: 16 }
    }
}

impl ServiceRange {
    /// The address of the Service `kubernetes`.
    pub fn first(self) -> Ipv4Addr {
        Ipv4Addr::from_bits(*self.addresses().start())
    }

    /// All but the network's own address and its broadcast address.
    pub fn addresses(self) -> RangeInclusive<u32> {
        let network = self.network.to_bits();
        network + 1..=network + (self.size() - 2)
    }

    /// The lowest addresses are kept for Services that ask for one.
    pub fn dynamic_addresses(self) -> RangeInclusive<u32> {
        let kept = if self.size() > 16 { (self.size() / 16).clamp(16, 256) } else { 0 };
        self.addresses().start() + kept..=*self.addresses().end()
    }

    fn size(self) -> u32 {
        1 << (32 - self.prefix_length)
    }
}

impl str::FromStr for ServiceRange {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match Cidr::parse(text)?.masked() {
            Cidr { address: IpAddr::V4(network), bits: prefix_length @ 1..=29 } => {
                Ok(Self { network, prefix_length })
            }
            _ => Err(format!("{text} is not an IPv4 network of at least 8 addresses")),
        }
    }
}

impl fmt::Display for ServiceRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.network, self.prefix_length)
    }
}
