//! The ports that `kubectl proxy` has opened. They are all that `curl` can reach.

use std::future::{pending, ready};

use crate::process::Process;
use crate::world::World;
use kubectl::{Later, Proxy};

pub type Proxies = Vec<Listener>;

#[derive(Clone)]
pub struct Listener {
    pub proxy: Proxy,
    /// `None` while its command holds the terminal.
    pub job: Option<usize>,
}

/// In the background the command ends at once, and the port stays open until `kill`.
/// Otherwise the command goes on until it is interrupted, which closes the port.
pub fn serve<'a>(process: &Process<'a>, proxy: Proxy) -> Option<Later<'a, ()>> {
    let world = &*process.session.world;
    let port = proxy.port;
    if world.proxies.borrow().iter().any(|listener| listener.proxy.port == port) {
        return None;
    }
    world.proxies.borrow_mut().push(Listener { proxy, job: process.job });
    if process.job.is_some() {
        return Some(Box::pin(ready(())));
    }
    let open = OpenPort { world, port };
    Some(Box::pin(async move {
        let _open = open;
        pending().await
    }))
}

struct OpenPort<'a> {
    world: &'a World,
    port: u16,
}

impl Drop for OpenPort<'_> {
    fn drop(&mut self) {
        self.world.proxies.borrow_mut().retain(|listener| listener.proxy.port != self.port);
    }
}
