REM Think of a number, and the CPC finds it.
REM With no line numbers, jumps go to labels.
MODE 1:PRINT"Think of a number from 1 to 100."
low=1:high=100:tries=0

ask:
guess=(low+high)\2:tries=tries+1
PRINT:PRINT"Is it";guess;"?"
PRINT"M: more   L: less   Y: yes"

listen:
answer$=UPPER$(INKEY$)
IF answer$="Y" THEN GOTO found
IF answer$<>"M" AND answer$<>"L" THEN GOTO listen
IF answer$="M" THEN low=guess+1 ELSE high=guess-1
IF low<=high THEN GOTO ask
PRINT:PRINT"Then there is no such number!":END

found:
PRINT:PRINT"Found, at guess";tries
SOUND 1,239,15:SOUND 1,190,15:SOUND 1,159,30
