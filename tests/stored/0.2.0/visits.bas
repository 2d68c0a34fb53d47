10 REM Counts its visits in a file, for £0
20 ON ERROR GOTO 40
30 OPENIN"visits":INPUT#9,visits:CLOSEIN
40 OPENOUT"visits":PRINT#9,visits+1:CLOSEOUT
50 PRINT"Visit";visits+1:END
