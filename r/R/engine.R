# The Java process that runs the commands. Each R process has its own, so that a fork leaves its parent's alone.
engines <- new.env(parent = emptyenv())

bad_input <- 2L
unknown_model <- 3L

`%||%` <- function(value, otherwise) if (is.null(value)) otherwise else value

fail <- function(..., class = "indexfit_invalid_input") {
  stop(errorCondition(paste0(...), class = c(class, "indexfit_error")))
}

own_key <- function() as.character(Sys.getpid())

start_engine <- function() {
  # Without this, which processx reads as it loads, parallel misses the ends of its forks.
  if (!isNamespaceLoaded("processx") && !nzchar(Sys.getenv("PROCESSX_NOTIFY_OLD_SIGCHLD"))) {
    Sys.setenv(PROCESSX_NOTIFY_OLD_SIGCHLD = "true")
  }
  launcher <- file.path(system.file("java", package = "indexfit"), "indexfit")
  command <- if (.Platform$OS.type == "windows") {
    c("cmd.exe", "/c", "call", normalizePath(paste0(launcher, ".cmd")), "engine")
  } else {
    c("/bin/sh", launcher, "engine")
  }
  # The engine ends with its input. A finalizer would end it from a fork too.
  processx::process$new(
    command[1],
    command[-1],
    stdin = "|",
    stdout = "|",
    stderr = tempfile("indexfit-", tempdir(check = TRUE), ".log"),
    cleanup = FALSE,
    windows_hide_window = TRUE
  )
}

running_engine <- function() {
  engine <- engines[[own_key()]]
  if (is.null(engine) || !engine$is_alive()) {
    engine <- start_engine()
    engines[[own_key()]] <- engine
  }
  engine
}

stop_engine <- function() {
  engine <- engines[[own_key()]]
  engines[[own_key()]] <- NULL
  if (!is.null(engine)) {
    engine$kill()
  }
}

.onUnload <- function(libpath) stop_engine()

engine_stopped <- function(engine, printed = "") {
  engine$wait(2000)
  said <- trimws(paste(c(printed, readLines(engine$get_error_file(), warn = FALSE)), collapse = "\n"))
  if (!nzchar(said)) {
    said <- "If the system ended it for lack of memory, limit its heap, as in JAVA_OPTS=-Xmx2g."
  }
  fail("The Java engine stopped with status ", engine$get_exit_status(), ". ", said, class = "indexfit_engine_error")
}

send_bytes <- function(engine, bytes) {
  while (length(bytes) > 0) {
    left <- tryCatch(engine$write_input(bytes), error = function(broken) engine_stopped(engine))
    if (length(left) == length(bytes)) {
      Sys.sleep(0.0005)
    }
    bytes <- left
  }
}

receive_line <- function(engine) {
  pieces <- list()
  repeat {
    engine$poll_io(-1)
    piece <- engine$read_output()
    pieces[[length(pieces) + 1]] <- piece
    if (endsWith(piece, "\n") || !engine$is_incomplete_output()) {
      line <- paste(pieces, collapse = "")
      return(if (startsWith(line, "{") && endsWith(line, "\n")) line else engine_stopped(engine, line))
    }
  }
}

ask_engine <- function(request, table) {
  engine <- running_engine()
  # After Ctrl-C too: this ends the fit, and leaves no half of a message in a pipe.
  on.exit(stop_engine())
  json <- jsonlite::toJSON(request, auto_unbox = TRUE, null = "null")
  send_bytes(engine, c(charToRaw(enc2utf8(json)), charToRaw("\n")))
  send_rows(table, function(bytes) send_bytes(engine, bytes))
  line <- receive_line(engine)
  on.exit()
  jsonlite::parse_json(line)
}

# The text of a model file, and the key under which an engine may still hold it.
model_file <- function(text) list2env(list(text = text), parent = emptyenv())

# Runs a command, with its notes as messages. Returns what it printed, and its table of results.
run <- function(command, options = list(), table = NULL, file = NULL) {
  request <- list(command = I(command), options = typed_options(options), table = table_layout(table))
  reply <- if (!is.null(file$key)) ask_engine(c(request, modelKey = file$key), table)
  if (is.null(reply) || reply$status == unknown_model) {
    reply <- ask_engine(c(request, model = file$text), table)
  }
  if (!is.null(file)) {
    file$key <- reply$modelKey
  }
  for (note in reply$notes) {
    message(note)
  }
  if (reply$status != 0) {
    fail(reply$error, class = if (reply$status == bad_input) "indexfit_invalid_input" else "indexfit_engine_error")
  }
  columns <- lapply(reply$columns, result_column)
  names(columns) <- vapply(reply$columns, `[[`, "", "name")
  list(output = reply$output, columns = list2DF(columns))
}

run_json <- function(...) jsonlite::parse_json(run(...)$output, simplifyVector = TRUE)

result_column <- function(column) {
  if (!is.null(column$texts)) {
    texts <- as.character(column$texts)
    return(replace(texts, !nzchar(texts), NA))
  }
  bytes <- jsonlite::base64_dec(column$numbers)
  numbers <- readBin(bytes, "double", length(bytes) / 8, endian = "little")
  replace(numbers, is.nan(numbers), NA)
}

# One value is sent as it would be typed. Several, or any in I(), are names, and named ones are COL=VALUE.
typed_options <- function(options) {
  if (length(options) > 0 && (is.null(names(options)) || !all(nzchar(names(options))))) {
    fail("Every option needs a name, as in model = \"multi\".")
  }
  if (anyDuplicated(names(options))) {
    fail(names(options)[anyDuplicated(names(options))], " is given twice. Give it once.")
  }
  options <- options[lengths(options) > 0]
  names(options) <- chartr("_", "-", names(options))
  lapply(options, function(value) {
    texts <- vapply(value, typed_value, "", USE.NAMES = FALSE)
    if (is.character(names(value))) {
      I(paste0(names(value), ifelse(nzchar(names(value)), "=", ""), texts))
    } else if (inherits(value, "AsIs")) {
      I(texts)
    } else {
      texts
    }
  })
}

typed_value <- function(value) {
  if (is.numeric(value)) {
    format(unclass(value), digits = 15, scientific = FALSE, decimal.mark = ".")
  } else if (is.logical(value)) {
    tolower(value)
  } else {
    as.character(value)
  }
}
