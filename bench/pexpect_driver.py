"""Plays the dialogues listed in a JSON file through pexpect, with its delays off, and compares nothing."""
import json
import sys

import pexpect

PROMPTS = ["1=yes) ", "(1 or 2): ", "from pile:", pexpect.EOF]

for script, inputs in json.load(open(sys.argv[1])):
    child = pexpect.spawn(sys.executable, [script])
    child.delaybeforesend = child.delayafterread = None
    child.ptyproc.delayafterclose = child.ptyproc.delayafterterminate = 0
    for line in inputs + [None]:
        if PROMPTS[child.expect_exact(PROMPTS)] is pexpect.EOF or line is None:
            break
        child.sendline(line)
    child.wait()
    child.close()
