# Confines one run with Landlock and seccomp, and stays outside as its first process: it adopts the orphans, answers the
# calls that Landlock cannot judge, holds the run to its caps, and ends it all when the program or nim ends.
# It is Perl because Debian and Ubuntu always have that, and it can make any system call. It loads no module but strict.
#
# Descriptor 3 is a socket to nim, which sends the job as NAME=VALUE fields that each end in a NUL, and then an empty one.
# Once the program is confined we send a byte, and wait for one. The status is the program's, or 128 plus its signal.
use strict;

my ($CWD, $O_PATH, $CLOEXEC, $NO_FOLLOW, $EMPTY_PATH) = (-100, 0x200000, 0x80000, 0x100, 0x1000);
my ($EPERM, $ENOENT, $ESRCH, $CONTINUE) = (1, 2, 3, -1);
my ($SIGKILL, $SIGXFSZ) = (9, 25);
my ($LISTENER, $TICK_SECONDS, $TICKS_PER_WEIGHING) = (9, 0.02, 5);

open(my $nim, '+<&=', 3) or die "no socket: $!\n";
my %all;
{
    local $/ = "\0";
    while (my ($name, $value) = (<$nim> // exit 1) =~ /^(\w+)=(.*)\0/s) { push @{ $all{$name} }, $value }
}
my %job = map { $_ => $all{$_}[0] } keys %all;
my %number = map { split / / } @{ $all{call} };
my %name_of = reverse %number;
my ($abi, $uid, $folder) = ($job{abi} + 0, $job{uid} + 0, $job{folder});

sub call { my ($name, @arguments) = @_; syscall($number{$name}, @arguments, (0) x (6 - @arguments)) }
sub must { my $result = call(@_); $result >= 0 ? $result : die "$_[0] failed: $!\n" }
sub slurp { open(my $file, '<', $_[0]) or return ''; local $/; <$file> // '' }
sub listing { opendir(my $folder, $_[0]) or return; grep { !/^\.\.?\z/ } readdir $folder }

my $ruleset = $abi && make_ruleset();
must('prctl', 36, 1);    # PR_SET_CHILD_SUBREAPER
my $warden = $$;
# CLONE_VFORK | CLONE_FILES | SIGCHLD: we wait for its `exec`, and are left with the listener that it opened.
my $program = must('clone', 0x4411);
become_program() if $program == 0;
# A failure of ours must not pass for the program's status.
$SIG{__DIE__} = sub { kill 'KILL', $$ };
# With our real id still root's, the run cannot signal us. With its effective one, we can do no more for it than it could.
if ($uid) { give_up_root(0) }
$SIG{CHLD} = sub { };
my $status = watch();
kill 'KILL', -$program;
while (my @left = descendants()) {
    kill 'KILL', map { ($_, -$_) } @left;
    select(undef, undef, undef, 0.001) unless waitpid(-1, 1) > 0;
}
exit($status & 127 ? 128 + ($status & 127) : $status >> 8);

sub make_ruleset {
    my $attributes = pack('Q3', $job{handled}, 0, $job{scoped});
    my $ruleset = must('landlock_create_ruleset', $attributes, $job{scoped} ? 24 : 8);
    for (@{ $all{rule} }) {
        my ($rights, $path) = split / /, $_, 2;
        my $file = call('openat', $CWD, $path, $O_PATH);
        next if $file < 0;
        must('landlock_add_rule', $ruleset, 1, pack('Ql', $rights, $file));
        call('close', $file);
    }
    $ruleset;
}

# `$real` is the real and saved id to have. One capability may stay, with which to reach an interpreter under /root.
sub give_up_root {
    my ($real) = @_;
    call('prctl', 28, 5);    # PR_SET_SECUREBITS: root gains nothing by `exec`, and `access` goes by capabilities too.
    must('prctl', 8, 1);     # PR_SET_KEEPCAPS
    if ($uid) {
        must('setgroups', 0, 0);
        must('setresgid', ($uid) x 3);
        must('setresuid', $real, $uid, $real);
    }
    my $kept = $job{capability} ? 1 << $job{capability} : 0;
    must('capset', pack('Ll', 0x20080522, 0), pack('L6', ($kept) x 3, 0, 0, 0));
    must('prctl', 47, 2, $job{capability} + 0) if $kept;    # PR_CAP_AMBIENT_RAISE
}

sub become_program {
    my $id = must('setsid');
    # RLIMIT_NPROC counts all of a user's tasks. Where the user is shared, it only guards the machine until `watch` acts.
    my ($on_machine) = slurp('/proc/loadavg') =~ m{/(\d+)};
    call('prlimit64', 0, 6, pack('Q2', ($uid ? $job{tasks} : $on_machine + 32 * $job{tasks}) x 2));
    give_up_root($uid);
    chdir $job{cwd} or die "cannot enter its folder: $!\n";
    must('prctl', 38, 1);    # PR_SET_NO_NEW_PRIVS
    if ($abi) {
        must('landlock_restrict_self', $ruleset);
        my $filter = pack('H*', $job{filter}) =~ s/!PID/pack('L', $id)/er;
        my $described = pack('Sx6P', length($filter) / 8, $filter);
        # NEW_LISTENER, and from Linux 5.19 WAIT_KILLABLE_RECV, so that a signal cannot break off a call that we have taken up.
        my $listener = call('seccomp', 1, 8 | 32, $described);
        must('dup3', $listener >= 0 ? $listener : must('seccomp', 1, 8, $described), $LISTENER, $CLOEXEC);
    }
    %ENV = ();
    /=/ and $ENV{$`} = $' for @{ $all{variable} };
    syswrite($nim, "\n") and sysread($nim, my $go, 1) or exit 1;
    exec { $job{word} } @{ $all{word} } or die "cannot execute $job{word}: $!\n";
}

# Gives the program's status, as wait(2) does.
sub watch {
    my $watched = '';
    vec($watched, $_, 1) = 1 for 3, $abi ? $LISTENER : ();
    my ($ready, $left, $ticks) = ('', $TICK_SECONDS, 0);
    while (1) {
        while ((my $ended = waitpid(-1, 1)) > 0) { return $? if $ended == $program }
        return $SIGKILL if vec($ready, 3, 1);
        answer() if vec($ready, $LISTENER, 1);
        if ($left <= 0) {
            $left = $TICK_SECONDS;
            my @run = descendants();
            return $SIGKILL if (map { listing("/proc/$_/task") } @run) > $job{tasks};
            return $SIGXFSZ if ++$ticks % $TICKS_PER_WEIGHING == 0 && is_full(@run);
        }
        (my $count, $left) = select($ready = $watched, undef, undef, $left);
        $ready = '' if $count <= 0;
    }
}

sub descendants {
    my @found = ($warden);
    for (my $at = 0; $at < @found; $at++) {
        push @found, map { split ' ', slurp("/proc/$found[$at]/task/$_/children") } listing("/proc/$found[$at]/task");
    }
    @found[1 .. $#found];
}

# A file counts for a block even if it is empty, and while it is open even if it has been removed. What a program hides from
# us still shows in what it has sent to the disk, of which it may have four times as much, since a file can be rewritten.
sub is_full {
    my $sent = 0;
    $sent += /^write_bytes: (\d+)\ncancelled_write_bytes: (\d+)/m && $1 - $2 for map { slurp("/proc/$_/io") } $warden, @_;
    return 1 if $sent > 4 * $job{bytes};
    my ($bytes, @paths, %seen) = (0, $folder);
    for my $pid (@_) {
        for (listing("/proc/$pid/fd")) {
            my ($inode, $links, $blocks) = (stat "/proc/$pid/fd/$_")[1, 3, 12];
            $bytes += 512 * $blocks if -f _ && !$links && !$seen{$inode}++;
        }
    }
    while ($bytes <= $job{bytes} && defined(my $path = shift @paths)) {
        my ($inode, $blocks) = (lstat $path)[1, 12];
        $bytes += 512 * ($blocks || 8) unless $seen{$inode}++;
        push @paths, map { "$path/$_" } listing($path) if -d _;
    }
    $bytes > $job{bytes};
}

sub answer {
    # SECCOMP_IOCTL_NOTIF_RECV and _SEND
    return if syscall($number{ioctl}, $LISTENER, 0xc0502100, my $notice = "\0" x 80) < 0;
    my ($id, $pid, $call, @arguments) = unpack('QLx4lx12Q6', $notice);
    my $error = decide($name_of{$call}, $pid, @arguments);
    call('ioctl', $LISTENER, 0xc0182101, pack('QqlL', $id, 0, $error == $CONTINUE ? (0, 1) : (-$error, 0)));
}

# Gives the error number, or 0, or $CONTINUE for the kernel to carry the call out.
sub decide {
    my ($name, $pid, @word) = @_;
    my @int = map { unpack('l', pack('Q', $_)) } @word;
    my $chmod = sub { my $mode = shift; sub { call('fchmodat', $CWD, shift, $mode & 07777) } };
    return change($pid, $CWD, $word[0], 0, $chmod->($int[1])) if $name eq 'chmod';
    return change($pid, $int[0], 0, 0, $chmod->($int[1])) if $name eq 'fchmod';
    return change($pid, $int[0], $word[1], 0, $chmod->($int[2])) if $name eq 'fchmodat';
    return change($pid, $CWD, $word[0], 0, sub { call('truncate', shift, $word[1]) }) if $name eq 'truncate';
    if ($name eq 'utimensat') {
        my $times = $word[2] && pack('a32', memory($pid, $word[2], 32));
        return change($pid, $int[0], $word[1], $int[3], sub { call('utimensat', $CWD, shift, $times) });
    }
    # A shell asks to lead a group. The program does already, but as it leads a session too, the kernel would refuse.
    return (grep { $_ != $program } $int[0] || $pid, $int[1] || $program) ? $CONTINUE : 0 if $name eq 'setpgid';
    my %paths = (open => [0], openat => [1], link => [0, 1], linkat => [1, 3], unlink => [0], unlinkat => [1]);
    if ($paths{$name}) {
        bring_home($pid, $word[$_]) for @{ $paths{$name} };
        return $CONTINUE;
    }
    my $target = $int[{ setpriority => 1, ioprio_set => 1, fcntl => 2 }->{$name} // 0];
    # The run has sessions of its own, so no group has members both inside it and outside.
    my @run = descendants();
    my @own = $target < 0 ? map { -(slurp("/proc/$_/stat") =~ /.*\) \S \d+ (\d+)/s)[0] } @run : map { listing("/proc/$_/task") } @run;
    (grep { $_ == $target } @own) ? $CONTINUE : $ESRCH;
}

# The program could swap a name or a link under us. So we open the file, see where it is, and change that very one ourselves.
sub change {
    my ($pid, $from, $address, $flags, $action) = @_;
    my $path = $from == $CWD ? "/proc/$pid/cwd" : "/proc/$pid/fd/$from";
    my $name = $address ? unpack('Z*', memory($pid, $address, 4096)) : '';
    return $ENOENT if $address && $name eq '' && !($flags & $EMPTY_PATH);
    $name =~ s{^(?:/proc/(?:thread-)?self/|/dev/(?=fd/))}{/proc/$pid/};
    $path = $name =~ m{^/} ? $name : "$path/$name" if $name ne '';
    my $file = call('openat', $CWD, $path, $O_PATH | ($name ne '' && $flags & $NO_FOLLOW ? $job{nofollow} : 0));
    return $! + 0 if $file < 0;
    my $held = "/proc/self/fd/$file";
    my $error = index(readlink($held), "$folder/") != 0 ? $EPERM : $action->($held) < 0 ? $! + 0 : 0;
    call('close', $file);
    $error;
}

# The C library keeps semaphores in /dev/shm and `tmpfile` in /tmp, whatever the environment says. We change the name in
# place to one in the current folder. That grants nothing, since Landlock judges the call afterwards.
sub bring_home {
    my ($pid, $address) = @_;
    my $start = memory($pid, $address, 9);
    my $home = $start eq '/dev/shm/' ? './.shared' : $start =~ m{^/tmp\0} ? './//' : return;
    memory($pid, $address, 0, $home);
}

# Reads a process's memory, or with `$bytes`, writes it.
sub memory {
    my ($pid, $address, $length, $bytes) = @_;
    open(my $memory, '+<', "/proc/$pid/mem") or return '';
    sysseek($memory, $address, 0);
    defined $bytes ? syswrite($memory, $bytes) : sysread($memory, $bytes, $length);
    $bytes // '';
}
