#include "submissions/entries.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <memory>
#include <sstream>

#include "course/find_answers.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace lockstep::submissions {
namespace {

using Archive = std::unique_ptr<archive, int (*)(archive*)>;

[[noreturn]] void give_up(Archive const& reader) {
  char const* const reason = archive_error_string(reader.get());
  throw Unreadable(reason != nullptr ? reason : "it is cut short");
}

[[noreturn]] void too_large(std::size_t most_bytes) {
  throw Unreadable(fmt::format("it is larger than {} MB", most_bytes >> 20));
}

Archive new_reader() {
  std::setlocale(LC_CTYPE, "C.UTF-8");  // libarchive gives names in the locale's encoding.
  Archive reader(archive_read_new(), archive_read_free);
  for (auto const support : {archive_read_support_format_zip, archive_read_support_format_tar,
                             archive_read_support_format_7zip, archive_read_support_format_rar,
                             archive_read_support_format_rar5, archive_read_support_filter_gzip,
                             archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                             archive_read_support_filter_zstd}) {
    support(reader.get());
  }
  return reader;
}

std::vector<std::string> parts_of(std::string path) {
  std::ranges::replace(path, '\\', '/');
  std::vector<std::string> parts;
  if (path.starts_with('/') || path.find(":/") == 1) parts.emplace_back("..");
  std::istringstream stream(path);
  for (std::string part; std::getline(stream, part, '/');) {
    if (!part.empty() && part != ".") parts.push_back(part);
  }
  return parts;
}

std::string read_data(Archive const& reader, std::size_t most_bytes) {
  std::string bytes;
  std::array<char, 65536> block;
  while (auto const size = archive_read_data(reader.get(), block.data(), block.size())) {
    if (size < 0) give_up(reader);
    bytes.append(block.data(), size);
    if (bytes.size() > most_bytes) too_large(most_bytes);
  }
  return bytes;
}

void walk_archive(Archive const& reader, Visit const& visit) {
  archive_entry* header = nullptr;
  for (int status = 0; (status = archive_read_next_header(reader.get(), &header)) != ARCHIVE_EOF;) {
    throw_if_interrupted();
    if (status < ARCHIVE_WARN || archive_entry_pathname(header) == nullptr) give_up(reader);
    auto const type =
        archive_entry_hardlink(header) != nullptr ? 0 : archive_entry_filetype(header);
    Entry const entry{
        parts_of(archive_entry_pathname(header)),
        type == AE_IFREG ? Entry::file : (type == AE_IFDIR ? Entry::folder : Entry::link),
        static_cast<std::uint64_t>(archive_entry_size(header)), true,
        [&](std::size_t most_bytes) { return read_data(reader, most_bytes); }};
    if (!entry.parts.empty()) visit(entry);
  }
}

void walk_folder(fs::path const& folder, std::vector<std::string> const& above,
                 Visit const& visit) {
  std::error_code error;
  std::vector<fs::directory_entry> listed{fs::directory_iterator(folder, error), {}};
  if (error) throw Unreadable(fmt::format("{}: {}", display_path(folder), error.message()));
  std::sort(listed.begin(), listed.end());
  bool const beside_labs = fs::exists(folder / "labs");
  for (auto const& item : listed) {
    throw_if_interrupted();
    Entry entry{above, Entry::link};
    auto const& name = entry.parts.emplace_back(item.path().filename());
    if (fs::is_directory(item.symlink_status())) entry.kind = Entry::folder;
    if (fs::is_regular_file(item.symlink_status())) {
      entry.kind = Entry::file;
      entry.size = item.file_size();
    }
    entry.read = [&](std::size_t most_bytes) {
      if (entry.size > most_bytes) too_large(most_bytes);
      try {
        return read_file(item, most_bytes);
      } catch (InputError const&) {
        throw Unreadable("it cannot be opened");
      }
    };
    visit(entry);
    if (entry.kind == Entry::folder && !course::is_passed_over(name, beside_labs) &&
        entry.parts.size() < 32) {
      walk_folder(item, entry.parts, visit);
    }
  }
}

}  // namespace

void walk(fs::path const& folder_or_archive, Visit const& visit) {
  if (fs::is_directory(folder_or_archive)) return walk_folder(folder_or_archive, {}, visit);
  auto const reader = new_reader();
  if (archive_read_open_filename(reader.get(), folder_or_archive.c_str(), 65536) != ARCHIVE_OK) {
    give_up(reader);
  }
  walk_archive(reader, visit);
}

void walk_bytes(std::string const& archive, Visit const& visit) {
  auto const reader = new_reader();
  if (archive_read_open_memory(reader.get(), archive.data(), archive.size()) != ARCHIVE_OK) {
    give_up(reader);
  }
  walk_archive(reader, visit);
}

std::string archive_stem(std::string const& name) {
  auto const lower = lower_case(name);
  for (std::string_view const ending :
       {".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".7z", ".rar"}) {
    if (lower.ends_with(ending)) return name.substr(0, name.size() - ending.size());
  }
  return {};
}

std::string zip_of(std::map<std::string, std::string> const& files) {
  std::string bytes;
  Archive const writer(archive_write_new(), archive_write_free);
  auto const require = [&](bool worked) {
    if (!worked) throw Fault("A zip file could not be made.");
  };
  auto const append = [](archive*, void* to, void const* data, std::size_t size) {
    static_cast<std::string*>(to)->append(static_cast<char const*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  archive_write_set_format_zip(writer.get());
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  require(archive_write_open(writer.get(), &bytes, nullptr, append, nullptr) == ARCHIVE_OK);
  for (auto const& [name, text] : files) {
    std::unique_ptr<archive_entry, void (*)(archive_entry*)> const entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_size(entry.get(), std::ssize(text));
    require(archive_write_header(writer.get(), entry.get()) == ARCHIVE_OK &&
            archive_write_data(writer.get(), text.data(), text.size()) == std::ssize(text));
  }
  require(archive_write_close(writer.get()) == ARCHIVE_OK);
  return bytes;
}

}  // namespace lockstep::submissions
