10 MODE 1
20 INPUT "Add";n:total=total+n:PRINT "Sum";total:GOTO 20
