//! Listening on loopback, until a signal ends the process.

use std::net::{self, SocketAddr};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{self, Runtime};
use tokio::sync::oneshot;

/// That of a main thread, for which the engine's limits on recursion are set.
const STACK_BYTES: usize = 8 << 20;

pub fn runtime() -> Result<Runtime> {
    Ok(runtime::Builder::new_current_thread().enable_all().build()?)
}

pub fn listen(address: SocketAddr) -> Result<net::TcpListener> {
    if !address.ip().is_loopback() {
        bail!("will not listen on {}, which is not a loopback address", address.ip());
    }
    let listener = net::TcpListener::bind(address)
        .with_context(|| format!("cannot listen on port {}", address.port()))?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

/// Hands each connection to a task of its own, whose failure concerns its client alone.
pub async fn accept<F>(listener: net::TcpListener, serve: impl Fn(TcpStream) -> F) -> Result<()>
where
    F: Future<Output = Result<()>> + Send + 'static,
{
    let listener = TcpListener::from_std(listener)?;
    loop {
        match listener.accept().await {
            Ok((socket, _)) => drop(tokio::spawn(serve(socket))),
            // Out of file descriptors, most likely: others may close.
            Err(_) => tokio::time::sleep(Duration::from_millis(50)).await,
        }
    }
}

/// Runs `server` on a thread of its own, so that a signal is heard however long a request takes.
/// `announce` runs once signals are caught, and what it returns is dropped after one.
pub fn run_until_signal<T>(
    announce: impl FnOnce() -> Result<T>,
    server: impl Future<Output = Result<()>> + Send + 'static,
) -> Result<()> {
    runtime()?.block_on(async {
        let signal = stop_signal()?;
        let _announced = announce()?;
        let (end, ended) = oneshot::channel();
        let run = move || drop(end.send(runtime().and_then(|runtime| runtime.block_on(server))));
        thread::Builder::new().stack_size(STACK_BYTES).spawn(run)?;
        tokio::select! {
            () = signal => Ok(()),
            outcome = ended => outcome.context("the server has crashed")?,
        }
    })
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hangup = if ignores_hangup() { None } else { Some(signal(SignalKind::hangup())?) };
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            Some(()) = async { hangup.as_mut()?.recv().await } => {}
        }
    })
}

/// As under `nohup`.
#[cfg(unix)]
#[expect(unsafe_code, reason = "neither std nor tokio tells whether a signal is ignored")]
fn ignores_hangup() -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only writes the current one into it.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::{self, Command};

    use super::*;

    #[test]
    fn a_signal_is_heard_while_the_server_is_busy() {
        let busy_for_ever = async {
            Command::new("sh").args(["-c", &format!("kill {}", process::id())]).status()?;
            loop {
                thread::park();
            }
        };
        run_until_signal(|| Ok(()), busy_for_ever).unwrap();
    }
}
