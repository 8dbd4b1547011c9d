"""Plays the dialogues that its input lists, in JSON, through pexpect, with its delays off, and compares nothing."""
import itertools
import json
import sys

import pexpect

PROMPTS = ["1=yes) ", "(1 or 2): ", "from pile:", pexpect.EOF]

JOB = json.load(sys.stdin)

for script, inputs in itertools.product(JOB["scripts"], JOB["inputs"]):
    child = pexpect.spawn(JOB["python"], [script])
    child.delaybeforesend = child.delayafterread = None
    child.ptyproc.delayafterclose = child.ptyproc.delayafterterminate = 0
    for line in inputs + [None]:
        if PROMPTS[child.expect_exact(PROMPTS)] is pexpect.EOF or line is None:
            break
        child.sendline(line)
    child.wait()
    child.close()
