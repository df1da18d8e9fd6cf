#pragma once

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

namespace benchmark
{
    //! Another program that answers each line of its input with a number, and ends with its input.
    class Job
    {
    public:
        explicit Job(std::vector<char const*> command)
        {
            int ends[2];
            if(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
                throw std::system_error(errno, std::generic_category(), "socketpair");
            m_socket = ends[0];
            posix_spawn_file_actions_t actions;
            posix_spawn_file_actions_init(&actions);
            for(int const stream : {STDIN_FILENO, STDOUT_FILENO})
                posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
            command.push_back(nullptr);
            int const error
                = posix_spawn(&m_process, command[0], &actions, nullptr, const_cast<char**>(command.data()), environ);
            posix_spawn_file_actions_destroy(&actions);
            close(ends[1]);
            if(error != 0)
            {
                close(m_socket);
                throw std::system_error(error, std::generic_category(), command[0]);
            }
        }

        Job(Job const&) = delete;
        auto operator=(Job const&) -> Job& = delete;

        ~Job()
        {
            shutdown(m_socket, SHUT_WR);
            waitpid(m_process, nullptr, 0);
            close(m_socket);
        }

        //! Sleeps until the answer is there.
        auto ask(char command) const -> std::uint64_t
        {
            char const line[] = {command, '\n'};
            send(m_socket, line, sizeof line, MSG_NOSIGNAL);
            std::string answer;
            for(char next = 0; read(m_socket, &next, 1) == 1 && next != '\n';)
                answer += next;
            if(answer.empty() || answer.find_first_not_of("0123456789") != std::string::npos)
                throw std::runtime_error("the ranks answered '" + answer + "', not a number");
            return std::stoull(answer);
        }

    private:
        int m_socket = -1;
        pid_t m_process = 0;
    };
} // namespace benchmark
