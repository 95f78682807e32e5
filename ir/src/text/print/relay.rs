//! Printing on one thread while another writes, which takes the system nearly as long.

use std::panic::resume_unwind;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::{io, thread};

/// Enough bytes to pay for waking a thread.
const PIECE: usize = 256 << 10;
/// That of a main thread, since printing recurses through regions.
const STACK: usize = 8 << 20;

/// Gives `stream` what `print` writes on a thread of its own, or on this one if the system refuses another.
pub(super) fn write(
    print: impl Fn(&mut dyn io::Write) -> io::Result<()> + Sync,
    stream: &mut dyn io::Write,
) -> io::Result<()> {
    let ((sender, pieces), print) = (sync_channel(2), &print);
    thread::scope(|scope| {
        let printer = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
            let mut relay = Relay { piece: Vec::new(), sender };
            print(&mut relay).and_then(|()| io::Write::flush(&mut relay))
        });
        let Ok(printer) = printer else { return print(stream) };
        // A failure drops the receiver, which stops the printer.
        let written = pieces.into_iter().try_for_each(|piece| stream.write_all(&piece));
        written.and(printer.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

struct Relay {
    piece: Vec<u8>,
    sender: SyncSender<Vec<u8>>,
}

impl io::Write for Relay {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.piece.len() + bytes.len() > PIECE {
            self.flush()?;
        }
        self.piece.reserve_exact(PIECE.saturating_sub(self.piece.len()));
        self.piece.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sender.send(std::mem::take(&mut self.piece)).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_to(last: u32) -> impl Fn(&mut dyn io::Write) -> io::Result<()> + Sync {
        move |out| (0..last).try_for_each(|number| out.write_all(&[number as u8; 100_000]))
    }

    #[test]
    fn all_pieces_arrive_in_order() {
        let (mut direct, mut relayed) = (Vec::new(), Vec::new());
        count_to(21)(&mut direct).unwrap();
        write(count_to(21), &mut relayed).unwrap();
        assert!(relayed == direct);
    }

    #[test]
    fn a_full_stream_stops_the_printer_and_gives_its_own_error() {
        let error = write(count_to(u32::MAX), &mut &mut vec![0; 2 * PIECE][..]).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::WriteZero);
    }
}
