#include "host/Confinement.h"

#include "protocol/WorkerError.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <atomic>
#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <ucontext.h>

namespace irscope::host {
namespace {

/// Every call that is not listed below fails, so a new kernel opens no new way out.
constexpr llvm::StringLiteral kAllowedCalls =
    "read readv pread64 write writev lseek close close_range fcntl dup dup2 dup3 pipe pipe2 poll "
    "ppoll fstat stat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink "
    "readlinkat getdents64 getcwd mmap munmap mremap mprotect madvise brk memfd_create ftruncate "
    "futex "
    "set_robust_list rseq sched_yield sched_getaffinity getpid gettid getppid getuid geteuid "
    "getgid "
    "getegid getrandom getrusage times sysinfo uname clock_gettime clock_getres clock_nanosleep "
    "nanosleep gettimeofday time alarm pause setitimer getrlimit setrlimit prlimit64 rt_sigaction "
    "rt_sigprocmask rt_sigreturn rt_sigsuspend sigaltstack restart_syscall kill tgkill exit "
    "exit_group clone fork vfork wait4 waitid prctl";
/// These fail too, but raise SIGSYS first, so that the user can be told.
constexpr llvm::StringLiteral kReportedCalls =
    "creat truncate mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat "
    "symlink symlinkat chmod fchmod fchmodat execve execveat";
/// Their flags lie in memory, where the filter cannot see them. On ENOSYS, libc uses the older
/// call.
constexpr llvm::StringLiteral kReplacedCalls = "clone3 openat2";
constexpr std::array<scmp_datum_t, 4> kWritingFlags{O_WRONLY, O_RDWR, O_CREAT, O_TRUNC};

/// In memory that forks share.
std::atomic<Denial> *denial = nullptr;

void onReportedCall(int /*signal*/, siginfo_t *cause, void *context) {
  const bool executes = cause->si_syscall == SYS_execve || cause->si_syscall == SYS_execveat;
  *denial = executes ? Denial::StartProgram : Denial::WriteFile;
  mcontext_t &registers = static_cast<ucontext_t *>(context)->uc_mcontext;
#ifdef __aarch64__
  registers.regs[0] = -EACCES;
#else
  registers.gregs[REG_RAX] = -EACCES;
#endif
}

/// The child of posix_spawn has no handlers, so its execve kills it.
void onChildEnded(int /*signal*/, siginfo_t *cause, void * /*context*/) {
  if (cause->si_code != CLD_EXITED && cause->si_status == SIGSYS)
    *denial = Denial::StartProgram;
}

void require(int result) {
  if (result < 0)
    throw protocol::Refused(
        {protocol::WorkerError::Kind::Worker,
         concat("this system cannot confine the worker (seccomp: ", std::strerror(-result),
                "); --trust runs it without confinement")});
}

void noteDenials() {
  void *shared =
      mmap(nullptr, sizeof *denial, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(shared == MAP_FAILED ? -errno : 0);
  denial = new (shared) std::atomic(Denial::None);
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  action.sa_sigaction = onReportedCall;
  sigaction(SIGSYS, &action, nullptr);
  action.sa_sigaction = onChildEnded;
  sigaction(SIGCHLD, &action, nullptr);
}

} // namespace

void confine() {
  noteDenials();
  // A core dump is a file too.
  const rlimit noCore{};
  setrlimit(RLIMIT_CORE, &noCore);

  const std::unique_ptr<void, decltype(&seccomp_release)> filter(
      seccomp_init(SCMP_ACT_ERRNO(EACCES)), seccomp_release);
  require(seccomp_attr_set(filter.get(), SCMP_FLTATR_CTL_TSYNC, 1));
  // Kernels before 5.16 would otherwise turn off speculative stores, which slows all code.
  seccomp_attr_set(filter.get(), SCMP_FLTATR_CTL_SSB, 1);
  const auto add = [&](uint32_t action, llvm::StringRef names, llvm::ArrayRef<scmp_arg_cmp> only) {
    for (const llvm::StringRef name : llvm::split(names, ' '))
      if (const int call = seccomp_syscall_resolve_name(name.str().c_str()); call >= 0)
        require(seccomp_rule_add_array(filter.get(), action, call, only.size(), only.data()));
  };
  add(SCMP_ACT_ALLOW, kAllowedCalls, {});
  add(SCMP_ACT_TRAP, kReportedCalls, {});
  add(SCMP_ACT_ERRNO(ENOSYS), kReplacedCalls, {});
  for (const auto &[name, flagsArgument] : {std::pair("open", 1U), {"openat", 2U}}) {
    scmp_datum_t anyWriting = 0;
    for (const scmp_datum_t flag : kWritingFlags) {
      add(SCMP_ACT_TRAP, name, scmp_arg_cmp{flagsArgument, SCMP_CMP_MASKED_EQ, flag, flag});
      anyWriting |= flag;
    }
    add(SCMP_ACT_ALLOW, name, scmp_arg_cmp{flagsArgument, SCMP_CMP_MASKED_EQ, anyWriting, 0});
  }
  require(seccomp_load(filter.get()));
}

Denial lastDenial() { return denial ? denial->load() : Denial::None; }

} // namespace irscope::host
