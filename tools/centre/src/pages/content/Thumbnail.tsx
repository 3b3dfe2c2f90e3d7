import { CircleAlert } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { endsWithAny, fileUrl } from "../../link/project";
import { useGraph } from "../dependencies/graph";
import { fileByPath, stampOf } from "./folders";
import { kindOf } from "./kinds";
import { rememberedPicture, wishForPicture } from "./thumbnails";
import "./content.css";

// The browser shows a small image sooner than the engine can compress it.
const PLAIN_IMAGES = [".png", ".jpg", ".jpeg", ".webp"];
const LARGEST_PLAIN_IMAGE = 512 * 1024;

function KindIcon({ path, drawing }: { path: string; drawing?: boolean }) {
    const { icon: Icon, color } = kindOf(path);
    return <Icon class="content-kind" style={{ color }} data-drawing={drawing || undefined} />;
}

function Drawn({ path }: { path: string }) {
    const graph = useGraph();
    const [picture, show] = useState(() => rememberedPicture(path));
    useEffect(() => wishForPicture({ path, graph, show }), [path, stampOf(path), graph]);

    if (picture?.png) {
        return <img src={`data:image/png;base64,${picture.png}`} alt="" draggable={false} />;
    }
    return (
        <>
            <KindIcon path={path} drawing={!picture} />
            {picture?.failure && (
                <span class="content-failure error" title={picture.failure}>
                    <CircleAlert />
                </span>
            )}
        </>
    );
}

/** An image that the browser refuses goes to the engine, which can say what is wrong with it. */
function Plain({ path }: { path: string }) {
    const [isRefused, setIsRefused] = useState(false);
    const source = `${fileUrl(path)}&stamp=${stampOf(path)}`;
    return isRefused ? (
        <Drawn path={path} />
    ) : (
        <img
            class="content-image"
            src={source}
            alt=""
            draggable={false}
            onError={() => setIsRefused(true)}
        />
    );
}

function Picture({ path }: { path: string }) {
    const size = fileByPath.value.get(path)?.size;
    if (size === undefined || !kindOf(path).drawn) {
        return <KindIcon path={path} />;
    }

    const isPlain = endsWithAny(path, PLAIN_IMAGES) && size <= LARGEST_PLAIN_IMAGE;
    return isPlain ? <Plain key={stampOf(path)} path={path} /> : <Drawn path={path} />;
}

/** A square picture of any file, or else the icon of its kind. */
export function Thumbnail({ path, size }: { path: string; size: number }) {
    return (
        <div class="content-thumbnail" style={{ width: size, height: size }}>
            <Picture key={path} path={path} />
        </div>
    );
}
