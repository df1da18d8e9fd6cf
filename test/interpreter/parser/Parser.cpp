// Reads the top level of a module: its target, its variables and the heads of its functions.

#include "parser/Body.hpp"
#include "parser/Declarations.hpp"
#include "parser/Lexer.hpp"
#include "parser/Names.hpp"
#include "parser/Parser.hpp"

namespace ptxrun
{
    namespace
    {
        class ModuleParser
        {
        public:
            ModuleParser(std::string_view ptx, Module& module, int device)
                : m_lexer(ptx)
                , m_module(module)
                , m_declarations(m_lexer, m_names, module, device)
            {
            }

            void parse()
            {
                while(!m_lexer.peek().empty())
                    parseDirective();
                m_module.sourceFiles = std::move(m_lexer.sourceFiles);
            }

        private:
            void parseDirective()
            {
                // A module is never linked with another, so linkage says nothing.
                for(auto const* const linkage : {".visible", ".weak", ".extern", ".common"})
                    m_lexer.accept(linkage);

                if(m_lexer.accept(".version"))
                    m_lexer.take();
                else if(m_lexer.accept(".address_size"))
                    m_lexer.expect("64");
                else if(m_lexer.accept(".target"))
                    parseTarget();
                else if(m_lexer.accept(".section"))
                    m_lexer.skipPast("}");
                else if(m_lexer.accept(".pragma"))
                    m_lexer.skipPast(";");
                else if(m_lexer.peek() == ".entry" || m_lexer.peek() == ".func")
                    parseFunction(m_lexer.take() == ".entry");
                else
                    m_declarations.parseVariables(m_moduleScope);
            }

            void parseTarget()
            {
                auto const target = m_lexer.take();
                if(target.starts_with("sm_"))
                    std::from_chars(target.begin() + 3, target.end(), m_module.architecture);
                if(m_module.architecture < 50 || m_module.architecture > 90)
                    throw Unsupported(std::string("the target ").append(target).append("; compile for sm_90"));
                if(m_lexer.accept(","))
                    m_lexer.expect("debug");
            }

            void parseFunction(bool isKernel)
            {
                Function function;
                m_names.openScope();
                function.results = parseParameters(function, isKernel);
                function.name = m_lexer.take();
                auto& stored = declare(function.name);
                function.parameters = parseParameters(function, isKernel);
                while(m_lexer.atDirective())
                    parseAttribute(function);
                if(!m_lexer.accept(";"))
                    BodyParser(m_lexer, m_names, m_declarations, m_module, function).parse();
                m_names.closeScope();
                if(stored.body.empty())
                    stored = std::move(function);
            }

            //! A function keeps its address from its first declaration on.
            auto declare(std::string_view name) -> Function&
            {
                auto& function = m_module.functions[name];
                auto const address = baseOf(Space::code) | addressOf(&function);
                m_module.functionsByAddress[address] = &function;
                m_names.declareInModule(name, {.operand = {Reserved::zero, address}, .function = &function});
                return function;
            }

            auto parseParameters(Function& function, bool ofKernel) -> std::vector<Slot>
            {
                std::vector<Slot> slots;
                if(!m_lexer.accept("(") || m_lexer.accept(")"))
                    return slots;
                do
                    slots.push_back(m_declarations.parseParameter(function, ofKernel));
                while(m_lexer.accept(","));
                m_lexer.expect(")");
                return slots;
            }

            void parseAttribute(Function& function)
            {
                auto const attribute = m_lexer.take();
                if(attribute == ".maxntid")
                {
                    function.maxThreads = m_lexer.takeNumber();
                    while(m_lexer.accept(","))
                        function.maxThreads *= m_lexer.takeNumber();
                }
                // These two guide the allocation of registers.
                else if(attribute == ".minnctapersm" || attribute == ".maxnreg")
                    m_lexer.takeNumber();
                else if(attribute != ".noreturn")
                    throw Unsupported(
                        std::string("the attribute ").append(attribute).append(" of ").append(function.name));
            }

            Lexer m_lexer;
            Names m_names;
            Module& m_module;
            DeclarationParser m_declarations;
            //! Stands in as the owner of the declarations outside functions.
            Function m_moduleScope;
        };
    } // namespace

    auto loadModule(std::string_view ptx, int device) -> std::shared_ptr<Module const>
    {
        auto module = std::make_shared<Module>();
        try
        {
            ModuleParser(ptx, *module, device).parse();
        }
        catch(Unsupported const& unsupported)
        {
            notImplemented(unsupported.what());
        }
        return module;
    }
} // namespace ptxrun
