10 REM Frere Jacques, as a round in three voices
20 REM Click the screen if you hear nothing
30 DEFINT a-z:DIM tone(64):RESTORE 1000
40 MODE 1:BORDER 1:PRINT"Frere Jacques, in three voices"
50 FOR beat=1 TO 64:READ tone(beat):NEXT
60 ENV 1,1,13,1,6,-1,4
100 REM Each voice comes in two bars after the last
110 FOR beat=1 TO 96
120 FOR voice=0 TO 2
130 note=beat-16*voice:pitch=0
140 IF note>0 AND note<=64 THEN pitch=tone(note)
150 IF pitch THEN SOUND 2^voice,pitch,25,0,1 ELSE SOUND 2^voice,0,25,0
160 IF pitch THEN PLOT 6*beat+20,390-100*voice-pitch\4,voice+1:DRAWR 6,0
170 NEXT voice
180 NEXT beat
190 LOCATE 1,23:END
1000 REM The tune, in quavers. 0 is a rest
1010 DATA 239,0,213,0,190,0,239,0,239,0,213,0,190,0,239,0
1020 DATA 190,0,179,0,159,0,0,0,190,0,179,0,159,0,0,0
1030 DATA 159,142,159,179,190,0,239,0,159,142,159,179,190,0,239,0
1040 DATA 239,0,319,0,239,0,0,0,239,0,319,0,239,0,0,0
