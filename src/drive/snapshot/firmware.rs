//! Putting the free firmware's and disc ROM's code and pointers in place of Amstrad's.

use std::ops::Range;

use super::adapt::Obstacle;
use super::memory::Memory;
use super::symbols::{basic, disc, firmware as names};
use crate::drive::addresses::{
    ENTRY_BYTES, JUMPBLOCK, LOWER_ROM_END, SCR_PIXELS, TXT_SET_BACK, UPPER_ROM,
};
use crate::drive::opcodes::{FIRM_JUMP, JP, LOW_JUMP};

/// The entries of the low jumpblock that go to the kernel's code in RAM.
const KERNEL_RESTARTS: [u16; 10] = [0x08, 0x0B, 0x10, 0x13, 0x18, 0x1B, 0x20, 0x23, 0x28, 0x38];
/// The jumps that start the high jumpblock.
const HIGH_ENTRIES: u16 = 11;
const INDIRECTIONS: Range<u16> = JUMPBLOCK.end..0xBDF7;
/// In the address after a `LOW_JUMP`.
const UPPER_ROM_OUT: u16 = 0x8000;
const LOWER_ROM_OUT: u16 = 0x4000;
/// A program keeps its copy of an entry this near to the patch, and the routine is this near to
/// that of a neighbouring entry.
const COPY_DISTANCE: u16 = 0x400;

/// In an event block.
pub(super) const EVENT_COUNT: u16 = 2;
const EVENT_CLASS: u16 = 3;
pub(super) const EVENT_ROUTINE: u16 = 4;
const ASYNCHRONOUS: u8 = 0x80;
/// Ends a list that a program has tied in a ring.
const LONGEST_LIST: usize = 100;
const DISC_FILE_CLOSED: u8 = 0xFF;

/// The address in the lower ROM that an entry of the jumpblock calls, unless it is patched.
pub(super) fn routine(memory: &Memory, entry: u16) -> u16 {
    memory.word(entry.wrapping_add(1)) % LOWER_ROM_END
}

fn calls_lower_rom(memory: &Memory, entry: u16) -> bool {
    let address = memory.word(entry.wrapping_add(1));
    match memory.byte(entry) {
        LOW_JUMP => address & LOWER_ROM_OUT == 0,
        FIRM_JUMP => address < LOWER_ROM_END,
        _ => false,
    }
}

fn entry_count(memory: &Memory, end: super::symbols::Symbol) -> u16 {
    (memory.at(end) - memory.at(names::jump_table)) / 2
}

pub(super) fn flash_event(memory: &Memory) -> u16 {
    memory.at(names::scr_flash_block) + memory.at(names::LINK_SIZE)
}

pub(super) fn sound_variables(memory: &Memory) -> Range<u16> {
    memory.at(names::sound_held)..memory.at(names::sound_mixer)
}

pub(super) fn is_own_event(memory: &Memory, block: u16) -> bool {
    block == flash_event(memory)
        || block == memory.at(disc::motor_event)
        || sound_variables(memory).contains(&block)
}

/// The disc ROM's workspace, if it has one that is intact.
fn disc_workspace(memory: &Memory) -> Option<u16> {
    let workspace = memory.word_of(disc::workspace_pointer);
    let dispatcher = workspace.checked_add(memory.at(disc::dispatcher))?;
    (workspace < UPPER_ROM && memory.word(dispatcher) == memory.at(disc::DISPATCHER))
        .then_some(workspace)
}

/// Whether the firmware of this model is in the memory, with no file half done.
pub(super) fn check(memory: &Memory) -> Result<(), Obstacle> {
    let intact = JUMPBLOCK.step_by(ENTRY_BYTES.into());
    let intact = intact.filter(|&entry| calls_lower_rom(memory, entry));
    // The maths entries are of another kind, and start at another place on each model.
    let maths = JUMPBLOCK.start + ENTRY_BYTES * entry_count(memory, names::jump_maths);
    if 2 * intact.count() < JUMPBLOCK.len() / usize::from(ENTRY_BYTES)
        || memory.byte(maths) == LOW_JUMP
        || memory.byte(maths - ENTRY_BYTES) == FIRM_JUMP
    {
        return Err(Obstacle::NoFirmware);
    }
    let is_writing_disc = disc_workspace(memory).is_some_and(|workspace| {
        memory.byte(workspace + memory.at(disc::out_file)) != DISC_FILE_CLOSED
    });
    if is_writing_disc || memory.byte_of(names::cas_in) | memory.byte_of(names::cas_out) != 0 {
        return Err(Obstacle::FileOpen);
    }
    Ok(())
}

/// `own` is the memory of a machine that has just started on the free ROMs, and `rom` their image.
pub(super) fn convert(
    memory: &mut Memory,
    own: &Memory,
    rom: &[u8],
    running_event: Option<u16>,
) -> Result<(), Obstacle> {
    // These two go by the old jumpblock.
    convert_write_mode(memory);
    convert_text(memory, own);
    convert_jumpblock(memory, rom)?;
    convert_kernel(memory, own);
    convert_events(memory, running_event);
    convert_sound(memory);
    convert_disc(memory, own, rom);
    convert_keys(memory);
    Ok(())
}

/// The buffer's counts are not true while a key is being looked for, so they are made again.
fn convert_keys(memory: &mut Memory) {
    let size = memory.at(names::KEY_BUFFER_KEYS) as u8;
    let read = memory.byte_of(names::km_buffer_read) % size;
    let written = memory.byte_of(names::km_buffer_written) % size;
    let count = (written + size - read) % size;
    memory.set_byte_of(names::km_buffer_count, count);
    memory.set_byte_of(names::km_buffer_waiting, count + 1);
    memory.set_byte_of(names::km_buffer_room, size - count + 1);
    memory.set_byte_of(names::km_break_unseen, 0);
    memory.set_byte_of(names::km_recent_scans, 0b11);
}

fn copy(memory: &mut Memory, own: &Memory, range: Range<u16>) {
    range.for_each(|address| memory.set_byte(address, own.byte(address)));
}

fn convert_kernel(memory: &mut Memory, own: &Memory) {
    let resident = memory.resident_code();
    let jump = |memory: &Memory, at: u16| (memory.byte(at) == JP).then(|| memory.word(at + 1));
    for at in KERNEL_RESTARTS {
        if jump(memory, at).is_some_and(|target| resident.contains(&target)) {
            copy(memory, own, at..at + ENTRY_BYTES);
        }
    }
    let high_entries = (0..HIGH_ENTRIES).map(|number| resident.start + ENTRY_BYTES * number);
    let patches: Vec<_> = high_entries
        .filter_map(|at| Some((at, jump(memory, at)?)))
        .filter(|(_, target)| !resident.contains(target))
        .collect();
    copy(memory, own, resident);
    for (at, target) in patches {
        memory.set_word(at + 1, target);
    }
    // An indirection is called with the lower ROM in, so no program's routine can be under that.
    for at in INDIRECTIONS.step_by(ENTRY_BYTES.into()) {
        if jump(memory, at).is_some_and(|target| target < LOWER_ROM_END) {
            copy(memory, own, at..at + ENTRY_BYTES);
        }
    }
}

/// Writes the free firmware's form of an entry of the jumpblock, at `place`.
fn put_entry(memory: &mut Memory, rom: &[u8], entry: u16, place: u16) {
    let number = (entry - JUMPBLOCK.start) / ENTRY_BYTES;
    let in_table = usize::from(memory.at(names::jump_table) + 2 * number);
    let routine = u16::from_le_bytes([rom[in_table], rom[in_table + 1]]);
    let (opcode, address) = if number < entry_count(memory, names::jump_maths) {
        (LOW_JUMP, routine | UPPER_ROM_OUT)
    } else {
        (FIRM_JUMP, routine)
    };
    memory.set_byte(place, opcode);
    memory.set_word(place.wrapping_add(1), address);
}

fn convert_jumpblock(memory: &mut Memory, rom: &[u8]) -> Result<(), Obstacle> {
    let mut places = Vec::new();
    for number in 0..entry_count(memory, names::jump_table_end) {
        let entry = JUMPBLOCK.start + ENTRY_BYTES * number;
        if calls_lower_rom(memory, entry) {
            places.push((entry, entry));
        } else if let Some(place) = copy_of_entry(memory, entry)? {
            places.push((entry, place));
        }
    }
    for (entry, place) in places {
        put_entry(memory, rom, entry, place);
    }
    Ok(())
}

/// A program that puts its own jump in an entry often keeps the old three bytes, and calls them.
fn copy_of_entry(memory: &Memory, entry: u16) -> Result<Option<u16>, Obstacle> {
    if memory.byte(entry) != JP {
        return Ok(None);
    }
    let patch = memory.word(entry + 1);
    let is_like_neighbour = |place: u16| {
        [entry - ENTRY_BYTES, entry + ENTRY_BYTES]
            .iter()
            .any(|&neighbour| {
                calls_lower_rom(memory, neighbour)
                    && routine(memory, neighbour).abs_diff(routine(memory, place)) < COPY_DISTANCE
            })
    };
    let near = patch.saturating_sub(COPY_DISTANCE)..patch.saturating_add(COPY_DISTANCE);
    let mut copies = near.filter(|&place| {
        !JUMPBLOCK.contains(&place)
            && memory.byte(place) == LOW_JUMP
            && memory.word(place.wrapping_add(1)) & (UPPER_ROM_OUT | LOWER_ROM_OUT) == UPPER_ROM_OUT
            && is_like_neighbour(place)
    });
    match (copies.next(), copies.next()) {
        (first, None) => Ok(first),
        _ => Err(Obstacle::CopiedEntries),
    }
}

/// Amstrad's firmware holds the graphics write mode as a routine's address. Setting each mode shows
/// them in order, from that of SCR PIXELS.
fn convert_write_mode(memory: &mut Memory) {
    let pointer = memory.at(names::scr_write_jump) + 1;
    let own = match memory
        .word(pointer)
        .wrapping_sub(routine(memory, SCR_PIXELS))
    {
        _ if memory.word(pointer) >= LOWER_ROM_END => return,
        1..=8 => names::scr_write_xor,
        9..=14 => names::scr_write_and,
        15..=20 => names::scr_write_or,
        _ => names::scr_pixels,
    };
    memory.set_word(pointer, memory.at(own));
}

/// A stream's background is held in the same way, at these distances from TXT SET BACK.
fn convert_text(memory: &mut Memory, own: &Memory) {
    const TRANSPARENT: Range<u16> = 30..45;
    let (current, size) = (
        memory.at(names::txt_current),
        memory.at(names::TEXT_STREAM_SIZE),
    );
    let background = memory.at(names::txt_transparent) - current;
    for stream in (memory.at(names::txt_streams)..=current).step_by(size.into()) {
        let pointer = memory.word(stream + background);
        let distance = pointer.wrapping_sub(routine(memory, TXT_SET_BACK));
        memory.set_word(stream + background, TRANSPARENT.contains(&distance).into());
    }
    for code in 0..memory.at(names::CONTROL_CODES) {
        let pointer = memory.at(names::txt_control_table) + ENTRY_BYTES * code + 1;
        if memory.word(pointer) < LOWER_ROM_END {
            copy(memory, own, pointer..pointer + 2);
        }
    }
}

/// Kicks of asynchronous events that were waiting are dropped, with the interrupt that made them.
fn convert_events(memory: &mut Memory, running_event: Option<u16>) {
    memory.set_word_of(names::kl_pending_queue, 0);
    let link = memory.at(names::LINK_SIZE);
    for (list, offset) in [
        (names::kl_frame_list, link),
        (names::kl_fast_list, link),
        (names::kl_ticker_list, memory.at(basic::TICKER_SIZE)),
    ] {
        let blocks = std::iter::successors(Some(memory.word_of(list)), |&it| Some(memory.word(it)));
        let blocks = blocks.take_while(|block| (0x100..UPPER_ROM).contains(block));
        let events: Vec<u16> = blocks.take(LONGEST_LIST).map(|it| it + offset).collect();
        for event in events {
            let is_kicked = memory.byte(event + EVENT_COUNT).cast_signed() > 0;
            if is_kicked && memory.byte(event + EVENT_CLASS) & ASYNCHRONOUS != 0 {
                memory.set_byte(event + EVENT_COUNT, (running_event == Some(event)).into());
            }
        }
    }
    let flash = flash_event(memory) + EVENT_ROUTINE;
    memory.set_word(flash, memory.at(names::scr_flash));
}

/// The queues are kept. A note that is playing goes on without its envelopes.
fn convert_sound(memory: &mut Memory) {
    /// Amstrad's takes each step of the volume envelope off the duration as the step begins.
    const STEP_LEFT: u16 = 6;
    for number in 0..3 {
        let channel = memory.at(names::sound_channels) + number * memory.at(names::CHANNEL_SIZE);
        let duration = channel + memory.at(names::CHANNEL_DURATION);
        let after_step = memory.word(duration).cast_signed().max(0);
        let left = after_step.saturating_add(memory.byte(channel + STEP_LEFT).into());
        memory.set_word(duration, left.max(1).cast_unsigned());
        memory.set_byte(channel + memory.at(names::CHANNEL_ENVELOPES), 0);
        for player in [names::CHANNEL_VOLUME_PLAYER, names::CHANNEL_TONE_PLAYER] {
            let player = channel + memory.at(player);
            (player..player + memory.at(names::PLAYER_SIZE)).for_each(|at| memory.set_byte(at, 0));
        }
    }
}

fn convert_disc(memory: &mut Memory, own: &Memory, rom: &[u8]) {
    let Some(workspace) = disc_workspace(memory) else {
        return;
    };
    for number in 0..memory.at(disc::CASSETTE_ENTRIES) {
        let place = workspace + memory.at(disc::tape_entries) + ENTRY_BYTES * number;
        if calls_lower_rom(memory, place) {
            let entry = memory.at(disc::CAS_IN_OPEN) + ENTRY_BYTES * number;
            put_entry(memory, rom, entry, place);
        }
    }
    // Amstrad's sets this at the first use of a drive.
    let buffer = workspace + memory.at(disc::sector_buffer);
    memory.set_word_of(disc::sector_buffer_pointer, buffer);
    let motor = memory.at(disc::motor_event) + EVENT_ROUTINE;
    copy(memory, own, motor..motor + 2);
    copy(
        memory,
        own,
        own.at(disc::entry_number)..own.at(disc::logging_in) + 1,
    );
}
