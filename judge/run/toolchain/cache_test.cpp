#include "judge/run/toolchain/cache.h"

#include "judge/tests/support/support.h"

namespace judge {
namespace {

class CacheTest : public testing::Test {
 protected:
  static CacheEntry put(Cache& cache, const std::string& key, const std::string& content) {
    return cache.store(key,
                       [&](const fs::path& entry) { write_file(entry / "a \"file\"", content); });
  }

  const TempDir folder;
};

TEST_F(CacheTest, TheFirstOfTwoWritersWins) {
  Cache cache(folder.path(), mebibyte);
  put(cache, "key", "first");
  EXPECT_EQ(read_file(put(cache, "key", "second").folder / "a \"file\""), "first");
}

TEST_F(CacheTest, ADamagedEntryIsMissingAndCanBeReplaced) {
  Cache cache(folder.path(), mebibyte);
  const fs::path entry = put(cache, "key", "sound").folder;
  for (const char* file : {"a \"file\"", ".manifest"}) {
    write_file(entry / file, "rot");
    EXPECT_FALSE(cache.find("key"));
    EXPECT_EQ(read_file(put(cache, "key", "sound").folder / "a \"file\""), "sound");
  }
}

TEST_F(CacheTest, AProgramThatMayNoLongerRunIsMissing) {
  Cache cache(folder.path(), mebibyte);
  const CacheEntry entry = cache.store("key", [](const fs::path& draft) {
    write_file(draft / "program", "");
    fs::permissions(draft / "program", fs::perms(0755));
  });
  EXPECT_TRUE(cache.find("key"));
  fs::permissions(entry.folder / "program", fs::perms(0644));
  EXPECT_FALSE(cache.find("key"));
}

TEST_F(CacheTest, ADamagedNoteIsMissing) {
  Cache cache(folder.path(), mebibyte);
  cache.store_note("key", "text");
  EXPECT_EQ(cache.find_note("key"), "text");
  fs::resize_file(cache.folder() / "key.note", 66);
  EXPECT_EQ(cache.find_note("key"), std::nullopt);
}

TEST_F(CacheTest, ItsSizeIsBoundedButWhatIsInUseStays) {
  const std::string content(300 * kibibyte, 'x');
  Cache other(folder.path(), mebibyte);
  const CacheEntry in_use = put(other, "in use", content);
  {
    Cache cache(folder.path(), mebibyte);
    for (int i = 0; i < 10; ++i) put(cache, std::to_string(i), content);
  }
  EXPECT_EQ(list_folder(other.folder()).size(), 3);
  EXPECT_TRUE(other.find("in use"));
}

}  // namespace
}  // namespace judge
