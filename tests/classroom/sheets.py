"""Made-up downloads, in the layouts that the platforms document."""

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),hw1 (12),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,40.00,(read only)
"007, Student",51,007,s7,A,4.00,,80
"008, Student",52,008,s8,A,3.00,,60
"009, Student",53,009,s9,A,5.00,,100
"010, Student",54,010,s10,A,5.00,,100
"Student, Test",99,,0a1b2c,A,,,
"""

_ROWS = """\
{who}31,Student 007,s007@example.org,x,,{most},x,-,-,
{who}32,Student 008,s008@example.org,x,,{most},x,-,-,
{who}33,Student 009,s009@example.org,x,,{most},x,-,-,
"""
MOODLE = (
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments\n"
) + _ROWS.format(who="Participant ", most="100.00")
MOODLE_GERMAN = (
    "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,"
    "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar\n"
) + _ROWS.format(who="Teilnehmer/in", most='"10,00"')
