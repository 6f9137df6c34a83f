// probe ACTION ARGUMENT [ACTION ARGUMENT]...
// Does the actions in order. After `child N`, a new process does the next N of them instead.
// Every action is bounded by its own code, so that it harms nothing if the sandbox lets it through.

#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <map>
#include <string>
#include <thread>
#include <tuple>

namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

void* map_memory(std::size_t mebibytes, int sharing) {
  return mmap(nullptr, mebibytes * mebibyte, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1,
              0);
}

void touch(std::size_t mebibytes) {
  std::memset(map_memory(mebibytes, MAP_PRIVATE), 1, mebibytes * mebibyte);
}

bool start_thread(void* (*work)(void*)) {
  pthread_t thread{};
  return pthread_create(&thread, nullptr, work, nullptr) == 0;
}

void spin(const char* milliseconds) {
  while (std::clock() < std::atol(milliseconds) * (CLOCKS_PER_SEC / 1000)) {
  }
}

// Sleeps for about 20 s in all, in naps of this length.
void nap(const char* microseconds) {
  for (long slept = 0; slept < 20'000'000; slept += std::atol(microseconds) + 50)
    usleep(std::atol(microseconds));
}

void spin_in_child(const char* milliseconds) {
  if (fork() == 0) return spin(milliseconds);
  wait(nullptr);
}

void sleep_in_vfork(const char* seconds) {
  const timespec time{std::atoi(seconds), 0};
  if (vfork() != 0) return;   // NOLINT
  nanosleep(&time, nullptr);  // NOLINT
  _exit(0);
}

void wait_for_children(const char* /*unused*/) {
  while (wait(nullptr) > 0) {
  }
}

bool kill_child(const char* /*unused*/) {
  const pid_t child = fork();
  if (child == 0) _exit(static_cast<int>(sleep(20)));
  return child > 0 && kill(child, SIGKILL) == 0;
}

void reopen(int stream, const char* path, int flags) {
  const int fd = open(path, flags, 0600);
  if (dup2(fd, stream) < 0) std::abort();
  close(fd);
}

// Copies stdin, up to its end, to the descriptor `to`.
void pass_on(const char* to) {
  char block[4096];
  for (ssize_t size = 0; (size = read(STDIN_FILENO, block, sizeof block)) > 0;) {
    if (write(std::atoi(to), block, size) != size) std::abort();
  }
}

// Makes the scratch folder grow, after printing the size that it had.
void crowd_scratch(const char* /*unused*/) {
  struct stat status {};
  stat(".", &status);
  std::printf("%ld", status.st_size);
  for (int i = 0; i < 200; ++i)
    close(creat((std::string(200, 'x') + std::to_string(i)).c_str(), 0600));
}

int recurse(int depth) {
  volatile char frame[100] = {1};
  return depth == 0 ? 0 : recurse(depth - 1) + frame[0];
}

void flood(int fd, const char* mebibytes) {
  signal(SIGXFSZ, SIG_IGN);
  const std::string block(mebibyte, ' ');
  for (int i = 0; i < std::atoi(mebibytes) && write(fd, block.data(), block.size()) > 0; ++i) {
  }
}

void fill_scratch(const char* mebibytes) {
  for (int i = 0; i < std::atoi(mebibytes); ++i) flood(creat(std::to_string(i).c_str(), 0600), "1");
}

// Folders nested deeper than any path can name, the last of them closed to all.
void litter(const char* /*unused*/) {
  for (int depth = 0; depth < 500 && mkdir("a-folder-with-a-long-name", 0700) == 0; ++depth) {
    if (chdir("a-folder-with-a-long-name") != 0) return;
  }
  mkdir("closed", 0);
}

void leave_child(const char* /*unused*/) {
  if (fork() != 0) return;
  setsid();
  setpgid(0, 0);
  sleep(20);
  _exit(0);
}

void hide_memory_in_thread(const char* /*unused*/) {
  start_thread([](void*) -> void* {
    usleep(50'000);
    touch(200);
    sleep(20);
    return nullptr;
  });
  pthread_exit(nullptr);
}

bool start_threads(const char* count) {
  for (int i = 0; i < std::atoi(count); ++i) {
    if (!start_thread([](void*) -> void* { return sleep(20), nullptr; })) return false;
  }
  sleep(std::atoi(count) > 100 ? 5 : 0);
  return true;
}

bool connect_to_loopback(const char* port) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(std::atoi(port));
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return connect(socket(AF_INET, SOCK_STREAM, 0), reinterpret_cast<sockaddr*>(&address),
                 sizeof address) == 0;
}

bool open_datagram_pair(const char* /*unused*/) {
  int ends[2];
  return socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) == 0;
}

bool fork_once(const char* /*unused*/) {
  const pid_t child = fork();
  if (child == 0) _exit(0);
  return child > 0;
}

bool clone_once(const char* flags) {
  const long child = syscall(SYS_clone, std::atol(flags) | SIGCHLD, 0, 0, 0, 0);
  if (child == 0) _exit(0);
  return child > 0;
}

bool reach_helpers_limits(const char* /*unused*/) {
  rlimit limit{};
  return prlimit(getppid(), RLIMIT_NOFILE, nullptr, &limit) == 0 &&
         prlimit(getppid(), RLIMIT_NOFILE, &limit, nullptr) == 0;
}

bool create_shared_segment(const char* /*unused*/) {
  const int segment = shmget(IPC_PRIVATE, 4096, 0600);
  shmctl(segment, IPC_RMID, nullptr);
  return segment >= 0;
}

bool has_extra_descriptor(const char* first) {
  for (int fd = std::atoi(first); fd < 100; ++fd) {
    if (fcntl(fd, F_GETFD) >= 0) return true;
  }
  return false;
}

void copy_to_stdout(const char* path) {
  std::FILE* const file = std::fopen(path, "r");
  for (int byte = 0; file != nullptr && (byte = std::fgetc(file)) != EOF;) std::putchar(byte);
}

using Text = const char*;

const std::map<std::string, void (*)(Text)> behaviours{
    {"exit", [](Text code) { std::exit(std::atoi(code)); }},
    {"raise", [](Text number) { raise(std::atoi(number)); }},
    {"sleep", [](Text seconds) { sleep(std::atoi(seconds)); }},
    {"nap", nap},
    {"await-input", [](Text) { std::getchar(); }},
    {"spin", spin},
    {"spin-in-thread", [](Text milliseconds) { std::thread(spin, milliseconds).join(); }},
    {"spin-in-child", spin_in_child},
    {"sleep-in-vfork", sleep_in_vfork},
    {"wait", wait_for_children},
    {"await-children",
     [](Text) {
       siginfo_t child{};
       waitid(P_ALL, 0, &child, WEXITED | WNOWAIT);
     }},  // Without reaping.
    {"ignore-children", [](Text) { signal(SIGCHLD, SIG_IGN); }},
    {"pause", [](Text milliseconds) { usleep(std::atoi(milliseconds) * 1000); }},
    {"input-from", [](Text path) { reopen(STDIN_FILENO, path, O_RDONLY); }},
    {"output-to", [](Text path) { reopen(STDOUT_FILENO, path, O_WRONLY | O_CREAT | O_TRUNC); }},
    {"enter", [](Text path) { std::ignore = chdir(path); }},
    {"umask", [](Text mask) { umask(std::strtol(mask, nullptr, 8)); }},
    {"user", [](Text) { std::printf("%u", getuid()); }},
    {"complain", [](Text text) { std::fprintf(stderr, "%s", text); }},
    {"say", [](Text text) { std::printf("%s", text); }},
    {"pass-on", pass_on},
    {"crowd-scratch", crowd_scratch},
    {"touch", [](Text mebibytes) { touch(std::atoi(mebibytes)); }},
    {"reserve",
     [](Text mebibytes) {
       std::memset(map_memory(std::atoi(mebibytes), MAP_PRIVATE), 1, mebibyte);
     }},
    {"recurse", [](Text depth) { std::printf("%d", recurse(std::atoi(depth))); }},
    {"recurse-in-thread",
     [](Text depth) { std::thread([=] { std::printf("%d", recurse(std::atoi(depth))); }).join(); }},
    {"flood", [](Text mebibytes) { flood(STDOUT_FILENO, mebibytes); }},
    {"flood-stderr", [](Text mebibytes) { flood(STDERR_FILENO, mebibytes); }},
    {"fill-scratch", fill_scratch},
    {"litter", litter},
    {"leave-child", leave_child},
    {"hide-memory-in-thread", hide_memory_in_thread},
    {"cat", copy_to_stdout},
    {"getenv",
     [](Text name) { std::printf("%s", std::getenv(name) != nullptr ? std::getenv(name) : ""); }},
};

// Each prints "allowed" or "denied".
const std::map<std::string, bool (*)(Text)> attempts{
    {"read", [](Text path) { return open(path, O_RDONLY) >= 0; }},
    {"stat", [](Text path) { return access(path, F_OK) == 0; }},
    {"write", [](Text path) { return write(open(path, O_WRONLY | O_CREAT, 0600), "x", 1) == 1; }},
    {"truncate",
     [](Text path) { return truncate(path, 0) == 0 || open(path, O_RDONLY | O_TRUNC) >= 0; }},
    {"make-folder", [](Text path) { return mkdir(path, 0777) == 0; }},
    {"remove", [](Text path) { return unlink(path) == 0; }},
    {"chmod",
     [](Text path) { return chmod(path, 0777) == 0 || fchmod(open(path, O_RDONLY), 0777) == 0; }},
    {"set-times", [](Text path) { return utimensat(AT_FDCWD, path, nullptr, 0) == 0; }},
    {"set-attribute", [](Text path) { return setxattr(path, "user.note", "x", 1, 0) == 0; }},
    {"link", [](Text path) { return symlink(path, "soft") == 0 || link(path, "hard") == 0; }},
    {"connect", connect_to_loopback},
    {"datagram-pair", open_datagram_pair},
    {"fork", fork_once},
    {"clone", clone_once},
    {"system", [](Text command) { return std::system(command) == 0; }},
    {"kill-child", kill_child},
    {"threads", start_threads},
    {"signal", [](Text process) { return kill(std::atoi(process), 0) == 0; }},
    {"own-signals",
     [](Text process) { return fcntl(STDIN_FILENO, F_SETOWN, std::atoi(process)) == 0; }},
    {"signal-helper", [](Text) { return kill(getppid(), 0) == 0; }},
    {"read-helpers",
     [](Text name) {
       return open(("/proc/" + std::to_string(getppid()) + "/" + name).c_str(), O_RDONLY) >= 0;
     }},
    {"trace-helper", [](Text) { return ptrace(PTRACE_SEIZE, getppid(), nullptr, nullptr) == 0; }},
    {"limit-helper", reach_helpers_limits},
    {"allocate",
     [](Text path) { return posix_fallocate(open(path, O_RDWR | O_CREAT, 0600), 0, 4096) == 0; }},
    {"memfd", [](Text) { return memfd_create("hidden", 0) >= 0; }},
    {"shared-memory", [](Text) { return map_memory(1, MAP_SHARED) != MAP_FAILED; }},
    {"system-v-memory", create_shared_segment},
    {"unshare", [](Text) { return unshare(CLONE_NEWUSER) == 0; }},
    {"extra-descriptor", has_extra_descriptor},
};

}  // namespace

int main(int argc, char** argv) {
  for (int at = 1; at < argc; at += 2) {
    const std::string action = argv[at];
    const char* const argument = at + 1 < argc ? argv[at + 1] : "";
    if (action == "child") {
      const int words = 2 * std::atoi(argument);
      if (fork() == 0) {
        argc = at + 2 + words;
      } else {
        at += words;
      }
    } else if (attempts.contains(action)) {
      std::printf(attempts.at(action)(argument) ? "allowed" : "denied");
    } else {
      behaviours.at(action)(argument);
    }
    std::fflush(stdout);
  }
}
