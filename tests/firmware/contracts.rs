//! Each entry keeps the registers that the firmware guide says it keeps.
//!
//! Entries that wait for a key, a tape or a disc, or never return, are in the other modules.

use crate::bench::{BUFFER, Bench, DATA, benches};
use crate::common::Roms;
use crate::on_both_rom_sets;
use crate::registers::{ANY, Registers};

on_both_rom_sets! {
    entries_keep_their_registers,
    entries_new_in_firmware_1_1_keep_their_registers,
}

/// An entry, its name, what it is given, and the registers that it may change.
pub type Contract = (u16, &'static str, Registers, &'static str);

/// A `RET` in the low kernel jumpblock.
pub const RETURN: u16 = 0x000F;
const POINT: Registers = ANY.de(20).hl(30);
const EVENT: Registers = ANY.hl(DATA + 0x40).bc(0x81FF).de(RETURN);

/// In an order in which each leaves what the next needs.
#[rustfmt::skip]
pub const EVERY_MODEL: &[Contract] = &[
    (0xBB00, "KM INITIALISE", ANY, "AF BC DE HL"),
    (0xBB03, "KM RESET", ANY, "AF BC DE HL"),
    (0xBB09, "KM READ CHAR", ANY, "AF"),
    (0xBB0C, "KM CHAR RETURN", ANY, ""),
    (0xBB06, "KM WAIT CHAR", ANY, "AF"),
    (0xBB0F, "KM SET EXPAND", ANY.bc(0x8502).hl(DATA), "AF BC DE HL"),
    (0xBB12, "KM GET EXPAND", ANY.a(0x80).hl(0), "AF DE"),
    (0xBB15, "KM EXP BUFFER", ANY.de(BUFFER).hl(200), "AF BC DE HL"),
    (0xBB1B, "KM READ KEY", ANY, "AF"),
    (0xBB1E, "KM TEST KEY", ANY.a(47), "AF C HL"),
    (0xBB21, "KM GET STATE", ANY, "AF HL"),
    (0xBB24, "KM GET JOYSTICK", ANY, "AF HL"),
    (0xBB27, "KM SET TRANSLATE", ANY.a(5), "AF HL"),
    (0xBB2A, "KM GET TRANSLATE", ANY.a(5), "AF HL"),
    (0xBB2D, "KM SET SHIFT", ANY.a(5), "AF HL"),
    (0xBB30, "KM GET SHIFT", ANY.a(5), "AF HL"),
    (0xBB33, "KM SET CONTROL", ANY.a(5), "AF HL"),
    (0xBB36, "KM GET CONTROL", ANY.a(5), "AF HL"),
    (0xBB39, "KM SET REPEAT", ANY.a(5).bc(0), "AF BC HL"),
    (0xBB3C, "KM GET REPEAT", ANY.a(5), "AF HL"),
    (0xBB3F, "KM SET DELAY", ANY, "AF"),
    (0xBB42, "KM GET DELAY", ANY, "AF HL"),
    (0xBB45, "KM ARM BREAK", ANY.de(RETURN).bc(0xFD), "AF BC DE HL"),
    (0xBB4B, "KM BREAK EVENT", ANY, "AF HL"),
    (0xBB48, "KM DISARM BREAK", ANY, "AF HL"),
    (0xBB4E, "TXT INITIALISE", ANY, "AF BC DE HL"),
    (0xBB51, "TXT RESET", ANY, "AF BC DE HL"),
    (0xBB57, "TXT VDU DISABLE", ANY, "AF"),
    (0xBB54, "TXT VDU ENABLE", ANY, "AF"),
    (0xBB5A, "TXT OUTPUT", ANY, ""),
    (0xBB5A, "TXT OUTPUT of a bell", ANY.a(7), ""),
    (0xBB5D, "TXT WR CHAR", ANY, "AF BC DE HL"),
    (0xBB60, "TXT RD CHAR", ANY, "AF"),
    (0xBB63, "TXT SET GRAPHIC", ANY.a(0), "AF"),
    (0xBB66, "TXT WIN ENABLE", ANY.hl(0x0101).de(0x0909), "AF BC DE HL"),
    (0xBB69, "TXT GET WINDOW", ANY, "AF DE HL"),
    (0xBB6C, "TXT CLEAR WINDOW", ANY, "AF BC DE HL"),
    (0xBB6F, "TXT SET COLUMN", ANY.a(2), "AF HL"),
    (0xBB72, "TXT SET ROW", ANY.a(2), "AF HL"),
    (0xBB75, "TXT SET CURSOR", ANY.hl(0x0303), "AF HL"),
    (0xBB78, "TXT GET CURSOR", ANY, "AF HL"),
    (0xBB7B, "TXT CUR ENABLE", ANY, "AF"),
    (0xBB81, "TXT CUR ON", ANY, ""),
    (0xBB7E, "TXT CUR DISABLE", ANY, "AF"),
    (0xBB84, "TXT CUR OFF", ANY, ""),
    (0xBB87, "TXT VALIDATE", ANY, "AF B HL"),
    (0xBB8A, "TXT PLACE CURSOR", ANY, "AF"),
    (0xBB8D, "TXT REMOVE CURSOR", ANY, "AF"),
    (0xBB90, "TXT SET PEN", ANY, "AF HL"),
    (0xBB93, "TXT GET PEN", ANY, "AF"),
    (0xBB96, "TXT SET PAPER", ANY, "AF HL"),
    (0xBB99, "TXT GET PAPER", ANY, "AF"),
    (0xBB9C, "TXT INVERSE", ANY, "AF HL"),
    (0xBB9F, "TXT SET BACK", ANY, "AF HL"),
    (0xBBA2, "TXT GET BACK", ANY, "AF DE HL"),
    (0xBBA5, "TXT GET MATRIX", ANY, "AF HL"),
    (0xBBAB, "TXT SET M TABLE", ANY.de(250).hl(BUFFER + 0x100), "AF BC DE HL"),
    (0xBBA8, "TXT SET MATRIX", ANY.a(255), "AF BC DE HL"),
    (0xBBAE, "TXT GET M TABLE", ANY, "AF HL"),
    (0xBBB1, "TXT GET CONTROLS", ANY, "HL"),
    (0xBBB4, "TXT STR SELECT", ANY.a(3), "AF HL"),
    (0xBBB7, "TXT SWAP STREAMS", ANY.bc(0x0103), "AF BC DE HL"),
    (0xBBBA, "GRA INITIALISE", ANY, "AF BC DE HL"),
    (0xBBBD, "GRA RESET", ANY, "AF BC DE HL"),
    (0xBBC0, "GRA MOVE ABSOLUTE", POINT, "AF BC DE HL"),
    (0xBBC3, "GRA MOVE RELATIVE", POINT, "AF BC DE HL"),
    (0xBBC6, "GRA ASK CURSOR", ANY, "AF DE HL"),
    (0xBBC9, "GRA SET ORIGIN", POINT, "AF BC DE HL"),
    (0xBBCC, "GRA GET ORIGIN", ANY, "DE HL"),
    (0xBBCF, "GRA WIN WIDTH", ANY.de(0).hl(300), "AF BC DE HL"),
    (0xBBD2, "GRA WIN HEIGHT", ANY.de(0).hl(300), "AF BC DE HL"),
    (0xBBD5, "GRA GET W WIDTH", ANY, "AF DE HL"),
    (0xBBD8, "GRA GET W HEIGHT", ANY, "AF DE HL"),
    (0xBBDB, "GRA CLEAR WINDOW", ANY, "AF BC DE HL"),
    (0xBBDE, "GRA SET PEN", ANY, "AF"),
    (0xBBE1, "GRA GET PEN", ANY, "AF"),
    (0xBBE4, "GRA SET PAPER", ANY, "AF"),
    (0xBBE7, "GRA GET PAPER", ANY, "AF"),
    (0xBBEA, "GRA PLOT ABSOLUTE", POINT, "AF BC DE HL"),
    (0xBBED, "GRA PLOT RELATIVE", POINT, "AF BC DE HL"),
    (0xBBF0, "GRA TEST ABSOLUTE", POINT, "AF BC DE HL"),
    (0xBBF3, "GRA TEST RELATIVE", POINT, "AF BC DE HL"),
    (0xBBF6, "GRA LINE ABSOLUTE", POINT, "AF BC DE HL"),
    (0xBBF9, "GRA LINE RELATIVE", POINT, "AF BC DE HL"),
    (0xBBFC, "GRA WR CHAR", ANY, "AF BC DE HL"),
    (0xBBFF, "SCR INITIALISE", ANY, "AF BC DE HL"),
    (0xBC02, "SCR RESET", ANY, "AF BC DE HL"),
    (0xBC05, "SCR SET OFFSET", ANY, "AF HL"),
    (0xBC08, "SCR SET BASE", ANY.a(0xC0), "AF HL"),
    (0xBC0B, "SCR GET LOCATION", ANY, "AF HL"),
    (0xBC0E, "SCR SET MODE", ANY.a(0), "AF BC DE HL"),
    (0xBC11, "SCR GET MODE", ANY, "AF"),
    (0xBC14, "SCR CLEAR", ANY, "AF BC DE HL"),
    (0xBC17, "SCR CHAR LIMITS", ANY, "AF BC"),
    (0xBC1A, "SCR CHAR POSITION", ANY.hl(0x0303), "AF B HL"),
    (0xBC1D, "SCR DOT POSITION", POINT, "AF BC DE HL"),
    (0xBC20, "SCR NEXT BYTE", ANY, "AF HL"),
    (0xBC23, "SCR PREV BYTE", ANY, "AF HL"),
    (0xBC26, "SCR NEXT LINE", ANY, "AF HL"),
    (0xBC29, "SCR PREV LINE", ANY, "AF HL"),
    (0xBC2C, "SCR INK ENCODE", ANY, "AF"),
    (0xBC2F, "SCR INK DECODE", ANY, "AF"),
    (0xBC32, "SCR SET INK", ANY, "AF BC DE HL"),
    (0xBC35, "SCR GET INK", ANY, "AF BC DE HL"),
    (0xBC38, "SCR SET BORDER", ANY, "AF BC DE HL"),
    (0xBC3B, "SCR GET BORDER", ANY, "AF BC DE HL"),
    (0xBC3E, "SCR SET FLASHING", ANY, "AF HL"),
    (0xBC41, "SCR GET FLASHING", ANY, "AF HL"),
    (0xBC44, "SCR FILL BOX", ANY.hl(0x0101).de(0x0303), "AF BC DE HL"),
    (0xBC47, "SCR FLOOD BOX", ANY.hl(0xC000).de(0x0303), "AF BC DE HL"),
    (0xBC4A, "SCR CHAR INVERT", ANY.hl(0x0101), "AF BC DE HL"),
    (0xBC4D, "SCR HW ROLL", ANY, "AF BC DE HL"),
    (0xBC50, "SCR SW ROLL", ANY.hl(0x0101).de(0x0303), "AF BC DE HL"),
    (0xBC53, "SCR UNPACK", ANY.de(DATA), "AF BC DE HL"),
    (0xBC56, "SCR REPACK", ANY.hl(0x0101).de(DATA), "AF BC DE HL"),
    (0xBC59, "SCR ACCESS", ANY, "AF BC DE HL"),
    (0xBC5C, "SCR PIXELS", ANY.hl(0xC000), "AF"),
    (0xBC5F, "SCR HORIZONTAL", POINT.bc(90), "AF BC DE HL"),
    (0xBC62, "SCR VERTICAL", POINT.bc(90), "AF BC DE HL"),
    (0xBC65, "CAS INITIALISE", ANY, "AF BC DE HL"),
    (0xBC68, "CAS SET SPEED", ANY.a(50).hl(167), "AF HL"),
    (0xBC6B, "CAS NOISY", ANY, "AF"),
    (0xBC6E, "CAS START MOTOR", ANY, "AF"),
    (0xBC71, "CAS STOP MOTOR", ANY, "AF"),
    (0xBC74, "CAS RESTORE MOTOR", ANY.a(0), "AF"),
    (0xBC7A, "CAS IN CLOSE", ANY, "AF BC DE HL"),
    (0xBC7D, "CAS IN ABANDON", ANY, "AF BC DE HL"),
    (0xBC80, "CAS IN CHAR", ANY, "AF IX"),
    (0xBC83, "CAS IN DIRECT", ANY, "AF BC DE HL IX"),
    (0xBC86, "CAS RETURN", ANY, ""),
    (0xBC89, "CAS TEST EOF", ANY, "AF IX"),
    (0xBC8F, "CAS OUT CLOSE", ANY, "AF BC DE HL IX"),
    (0xBC92, "CAS OUT ABANDON", ANY, "AF BC DE HL"),
    (0xBC95, "CAS OUT CHAR", ANY, "AF IX"),
    (0xBC98, "CAS OUT DIRECT", ANY, "AF BC DE HL IX"),
    (0xBC9E, "CAS WRITE", ANY.de(1), "AF BC DE HL IX"),
    (0xBCA7, "SOUND RESET", ANY, "AF BC DE HL"),
    (0xBCAA, "SOUND QUEUE", ANY, "AF BC DE HL IX"),
    (0xBCAD, "SOUND CHECK", ANY.a(1), "AF BC DE HL"),
    (0xBCB3, "SOUND RELEASE", ANY, "AF BC DE HL IX"),
    (0xBCB6, "SOUND HOLD", ANY, "AF BC HL"),
    (0xBCB9, "SOUND CONTINUE", ANY, "AF BC DE IX"),
    (0xBCBC, "SOUND AMPL ENVELOPE", ANY.a(1), "AF BC DE HL"),
    (0xBCBF, "SOUND TONE ENVELOPE", ANY.a(1), "AF BC DE HL"),
    (0xBCC2, "SOUND A ADDRESS", ANY.a(1), "AF BC HL"),
    (0xBCC5, "SOUND T ADDRESS", ANY.a(1), "AF BC HL"),
    (0xBCCE, "KL INIT BACK", ANY.bc(3), "AF B"),
    (0xBCD4, "KL FIND COMMAND", ANY, "AF BC DE HL"),
    (0xBCD1, "KL LOG EXT", ANY.bc(DATA).hl(DATA + 0x80), "DE"),
    (0xBCD7, "KL NEW FRAME FLY", EVENT, "AF DE HL"),
    (0xBCDD, "KL DEL FRAME FLY", EVENT, "AF DE HL"),
    (0xBCDA, "KL ADD FRAME FLY", EVENT, "AF DE HL"),
    (0xBCDD, "KL DEL FRAME FLY", EVENT, "AF DE HL"),
    (0xBCE0, "KL NEW FAST TICKER", EVENT, "AF DE HL"),
    (0xBCE6, "KL DEL FAST TICKER", EVENT, "AF DE HL"),
    (0xBCE3, "KL ADD FAST TICKER", EVENT, "AF DE HL"),
    (0xBCE6, "KL DEL FAST TICKER", EVENT, "AF DE HL"),
    (0xBCE9, "KL ADD TICKER", EVENT.de(9999), "AF BC DE HL"),
    (0xBCEC, "KL DEL TICKER", EVENT, "AF DE HL"),
    (0xBCF5, "KL SYNC RESET", ANY, "AF HL"),
    (0xBCEF, "KL INIT EVENT", EVENT.bc(0x01FF), "HL"),
    (0xBCF2, "KL EVENT", EVENT, "AF BC DE HL"),
    (0xBCFB, "KL NEXT SYNC", ANY, "AF DE HL"),
    (0xBCFE, "KL DO SYNC", EVENT, "AF BC DE HL"),
    (0xBD01, "KL DONE SYNC", EVENT.a(0), "AF BC DE HL"),
    (0xBCB0, "SOUND ARM EVENT", EVENT.a(1), "AF BC DE HL"),
    (0xBCF8, "KL DEL SYNCHRONOUS", EVENT, "AF BC DE HL"),
    (0xBD04, "KL EVENT DISABLE", ANY, "HL"),
    (0xBD07, "KL EVENT ENABLE", ANY, "HL"),
    (0xBD0A, "KL DISARM EVENT", EVENT, "AF"),
    (0xBD0D, "KL TIME PLEASE", ANY, "DE HL"),
    (0xBD10, "KL TIME SET", ANY, "AF"),
    (0xBD19, "MC WAIT FLYBACK", ANY, ""),
    (0xBD1C, "MC SET MODE", ANY.a(1), "AF"),
    (0xBD1F, "MC SCREEN OFFSET", ANY, "AF"),
    (0xBD22, "MC CLEAR INKS", ANY.de(DATA), "AF"),
    (0xBD25, "MC SET INKS", ANY.de(DATA), "AF"),
    (0xBD28, "MC RESET PRINTER", ANY, "AF BC DE HL"),
    (0xBD2B, "MC PRINT CHAR", ANY, "AF"),
    (0xBD2E, "MC BUSY PRINTER", ANY, "F"),
    (0xBD31, "MC SEND PRINTER", ANY, "AF"),
    (0xBD34, "MC SOUND REGISTER", ANY.a(0), "AF BC"),
    (0xB900, "KL U ROM ENABLE", ANY, "AF"),
    (0xB903, "KL U ROM DISABLE", ANY, "AF"),
    (0xB909, "KL L ROM DISABLE", ANY, "AF"),
    (0xB90C, "KL ROM RESTORE", ANY.a(0x0C), "AF"),
    (0xB90F, "KL ROM SELECT", ANY.bc(0), "AF BC"),
    (0xB918, "KL ROM DESELECT", ANY.bc(0x0C00), "BC"),
    (0xB912, "KL CURR SELECTION", ANY, "A"),
    (0xB915, "KL PROBE ROM", ANY.bc(0), "AF B HL"),
    (0xB91B, "KL LDIR", ANY.bc(2).de(DATA), "F BC DE HL"),
    (0xB91E, "KL LDDR", ANY.bc(2).de(DATA), "F BC DE HL"),
    (0xB921, "KL POLL SYNCHRONOUS", ANY, "AF"),
    (0x0020, "RAM LAM", ANY, "A"),
    (0xBD37, "JUMP RESTORE", ANY, "AF BC DE HL"),
    (0xBCC8, "KL CHOKE OFF", ANY, "AF BC DE HL"),
];

#[rustfmt::skip]
pub const FIRMWARE_1_1: &[Contract] = &[
    (0xBD3A, "KM SET LOCKS", ANY, "AF"),
    (0xBD3D, "KM FLUSH", ANY, "AF"),
    (0xBD40, "TXT ASK STATE", ANY, "AF"),
    (0xBD43, "GRA DEFAULT", ANY, "AF BC DE HL"),
    (0xBD46, "GRA SET BACK", ANY, ""),
    (0xBD49, "GRA SET FIRST", ANY, ""),
    (0xBD4C, "GRA SET LINE MASK", ANY, ""),
    (0xBD4F, "GRA FROM USER", POINT, "AF DE HL"),
    (0xBD52, "GRA FILL", ANY.a(2).hl(BUFFER).de(500), "AF BC DE HL"),
    (0xBD55, "SCR SET POSITION", ANY.a(0xC0), "AF HL"),
    (0xBD58, "MC PRINT TRANSLATION", ANY, "AF BC DE HL"),
    (0xB92A, "KL SCAN NEEDED", ANY, "AF HL"),
];

/// The registers that differ, each with the names by which a contract may give it up.
fn changed(before: Registers, after: Registers) -> Vec<[&'static str; 2]> {
    let (bc, high) = (before.bc ^ after.bc, 0xFF00);
    [
        (["A", "AF"], before.a != after.a),
        (["F", "AF"], before.f != after.f),
        (["B", "BC"], bc & high != 0),
        (["C", "BC"], bc & !high != 0),
        (["DE"; 2], before.de != after.de),
        (["HL"; 2], before.hl != after.hl),
        (["IX"; 2], before.ix != after.ix),
        (["IY"; 2], before.iy != after.iy),
    ]
    .into_iter()
    .filter_map(|(names, differs)| differs.then_some(names))
    .collect()
}

fn check(mut bench: Bench, contracts: &[Contract]) {
    let mut faults = Vec::new();
    for &(entry, name, given, allowed) in contracts {
        for names in changed(given, bench.call(entry, given)) {
            if !allowed.split(' ').any(|word| names.contains(&word)) {
                faults.push(format!("{name} changes {}", names[0]));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn entries_keep_their_registers(roms: Roms) {
    for mut bench in benches(roms) {
        bench.command(b"TAPE", ANY.a(0));
        check(bench, EVERY_MODEL);
    }
}

fn entries_new_in_firmware_1_1_keep_their_registers(roms: Roms) {
    for bench in benches(roms).filter(|bench| !bench.is_464()) {
        check(bench, FIRMWARE_1_1);
    }
}
