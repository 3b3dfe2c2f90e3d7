import { pages } from "../pages";
import { routeTo } from "../../shell/route";

export default function Centre() {
    return (
        <div class="column padded">
            {pages.map(({ name, title }) => (
                <a key={name} href={routeTo(name)}>
                    {title}
                </a>
            ))}
        </div>
    );
}
