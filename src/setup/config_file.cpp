#include "setup/config_file.hpp"
