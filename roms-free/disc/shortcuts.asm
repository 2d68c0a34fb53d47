; Many disc utilities do not ask KL FIND COMMAND for the numbered commands, but call the addresses
; at which magazines published them. A jump waits at each.

shortcut macro address,routine
        skip_to address
        jp routine
    endm

        shortcut &C581,bios_select_format
        shortcut &C603,bios_set_retry_count
        shortcut &C60D,bios_setup_disc
        shortcut &C630,bios_get_status
        shortcut &C64E,bios_write_sector
        shortcut &C652,bios_format_track
        shortcut &C666,read_sector
        shortcut &C763,bios_move_track
        shortcut &CA72,bios_set_message
