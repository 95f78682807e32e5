//! Several threads that take turns at printing, while the calling one writes.

use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::{io, thread};

use super::output::Turns;

/// Enough bytes to pay for waking a thread.
const PIECE: usize = 256 << 10;
/// That of a main thread, since printing recurses through regions.
const STACK: usize = 8 << 20;

/// Some text, and whether it ends a turn.
type Piece = (Vec<u8>, bool);

/// Gives `stream` what `print` writes on `count` threads, which flush at the end of each turn. If the system
/// refuses a thread, this one prints alone.
pub(super) fn write(
    count: usize,
    print: impl Fn(Turns, &mut dyn io::Write) -> io::Result<()> + Sync,
    stream: &mut dyn io::Write,
) -> io::Result<()> {
    let print = &print;
    thread::scope(|scope| {
        let start = |index| {
            let (sender, pieces) = sync_channel(2);
            let run = move || print(Turns { index, count }, &mut Relay { piece: Vec::new(), sender });
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, run).map(|printer| (printer, pieces))
        };
        let Ok((printers, sources)) = (0..count).map(start).collect::<io::Result<(Vec<_>, Vec<_>)>>() else {
            return print(Turns::ALONE, stream);
        };
        let written = take_in_turn(sources, stream);
        for printer in printers {
            // A printer fails only because its pieces are no longer taken.
            _ = printer.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
        written
    })
}

/// Ends at the first source that has no further turn. Dropping the others stops their printers.
fn take_in_turn(sources: Vec<Receiver<Piece>>, stream: &mut dyn io::Write) -> io::Result<()> {
    let mut turn = 0;
    while let Ok((piece, ends_turn)) = sources[turn % sources.len()].recv() {
        stream.write_all(&piece)?;
        turn += usize::from(ends_turn);
    }
    Ok(())
}

struct Relay {
    piece: Vec<u8>,
    sender: SyncSender<Piece>,
}

impl Relay {
    fn send(&mut self, ends_turn: bool) -> io::Result<()> {
        let piece = std::mem::take(&mut self.piece);
        self.sender.send((piece, ends_turn)).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }
}

impl io::Write for Relay {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.piece.len() + bytes.len() > PIECE {
            self.send(false)?;
        }
        self.piece.reserve_exact(PIECE.saturating_sub(self.piece.len()));
        self.piece.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send(true)
    }
}

#[cfg(test)]
mod tests {
    use super::super::output::Output;
    use super::*;

    fn count_to(last: u64) -> impl Fn(Turns, &mut dyn io::Write) -> io::Result<()> + Sync {
        move |turns, stream| {
            let mut out = Output::to(stream, turns);
            out.str("start");
            for number in 0..last {
                if out.has_failed() {
                    break;
                } else if out.next_item() {
                    (0..number % 200).for_each(|_| out.unsigned(number));
                    out.drain_if_full();
                }
            }
            out.str("end");
            out.finish()
        }
    }

    #[test]
    fn all_pieces_arrive_in_order() {
        for (count, last) in [(2, 0), (2, 1023), (2, 1024), (2, 2048), (3, 7000)] {
            let (mut direct, mut relayed) = (Vec::new(), Vec::new());
            count_to(last)(Turns::ALONE, &mut direct).unwrap();
            write(count, count_to(last), &mut relayed).unwrap();
            assert!(relayed == direct && direct.ends_with(b"end"), "{count} threads, {last} items");
        }
    }

    #[test]
    fn a_full_stream_stops_the_printers_and_gives_its_own_error() {
        let error = write(2, count_to(u64::MAX), &mut &mut vec![0; 2 * PIECE][..]).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::WriteZero);
    }
}
